import { describe, expect, it } from 'vitest';
import { memoryContext } from '../../main/memory/context';
import { outlineOf } from '../../main/memory/outline';
import { findSection, sectionAt, sectionList } from '../../main/memory/sections';

const LINES = [
  '---',
  'tags:',
  '  - bakery',
  '---',
  '# 面包房',
  '- Above any section',
  '## Ovens ##',
  '* Deck oven,',
  '  wrapped',
  '  - Steam first',
  '+ Rack oven',
  '',
  '````sh',
  '## fenced',
  '```',
  '- fenced',
  '````',
  '<!--',
  '## commented',
  '- commented',
  '-->',
  '  ### Repairs',
  '1. Seal',
  '   - Order two',
  '2) Hinge',
  '',
  '| a | b |',
  '|---|---|',
  '',
  'Flour',
  '-----',
  '> - quoted',
  '',
  '### Repairs',
  '- Sieve',
];

describe.each([
  ['LF', `${LINES.join('\n')}\n`],
  ['a BOM, CRLF and no final newline', `\uFEFF${LINES.join('\r\n')}`],
])('a file with %s', (_, text) => {
  const outline = outlineOf(text);

  it('has its title, front matter and sections', () => {
    expect([outline.title, outline.frontMatter, outline.lines.length]).toEqual(['面包房', { line: 1, endLine: 4 }, 35]);
    expect(outline.sections).toEqual([
      { heading: 'Ovens', level: 2, line: 7, endLine: 29 },
      { heading: 'Repairs', level: 3, line: 22, endLine: 29 },
      { heading: 'Flour', level: 2, line: 30, endLine: 35 },
      { heading: 'Repairs', level: 3, line: 34, endLine: 35 },
    ]);
    expect(() => findSection(outline, 'Repairs')).toThrow('line 22, 34');
  });

  it('has its entries, and nothing that only looks like one', () => {
    const place = ({ line, endLine, parent }) => [line, endLine, parent?.line, sectionAt(outline, line).heading];
    expect(outline.entries.map(place)).toEqual([
      [6, 6, undefined, '(top)'],
      [8, 10, undefined, 'Ovens'],
      [10, 10, 8, 'Ovens'],
      [11, 11, undefined, 'Ovens'],
      [23, 24, undefined, 'Repairs'],
      [24, 24, 23, 'Repairs'],
      [25, 25, undefined, 'Repairs'],
      [35, 35, undefined, 'Repairs'],
    ]);
    expect(sectionList(outline).map(({ entries }) => entries)).toEqual([1, 4, 2, 1, 1]);
  });
});

it('counts level 1 headings as sections where there are several', () => {
  const listed = sectionList(outlineOf('# A\n- a\n## B\n- b\n\nC\n===\n- c\n'));
  expect(listed.map(({ heading, entries }) => `${heading} ${entries}`)).toEqual(['A 2', 'B 1', 'C 1']);
});

it.each([
  ['a rule under text that is not set off', '## A\nSome prose\n---\n- a\n', ['A 1']],
  ['a rule under a sentence', '## A\n\n先跑测试。\n---\n- a\n', ['A 1']],
  ['a rule between sections', '## A\n- a\n\n*Updated in May*\n---\n\n## B\n- b\n', ['A 1', 'B 1']],
  ['a rule under an entry', '## A\n- a\n---\n- b\n', ['A 2']],
  ['a heading underlined with three dashes', '## A\n- a\n\nOther\n---\n- b\n', ['A 1', 'Other 1']],
  ['tags above headings and entries', '<details>\n## A\n<br>\n- a\n## B\n- b\n</details>\n', ['A 1', 'B 1']],
])('reads %s as it was meant', (_, text, expected) => {
  expect(sectionList(outlineOf(text)).map(({ heading, entries }) => `${heading} ${entries}`)).toEqual(expected);
});

it('tells the agent of the entries left out, and of none in a comment', async () => {
  const text = '# A\n- kept\n\n# B\n- left out\n  - nested\n\n<!--\n- old\n- older\n-->';
  const context = await memoryContext([{ title: 'Memory', text, limit: 12, target: 'project-memory' }], 1000, 0);
  expect(context).toContain('- kept\n</memory>\nLeft out: 1 entries in B.');
});
