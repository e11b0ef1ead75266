import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { describe, expect, it } from 'vitest';
import { digest } from '../../main/fs/digest';
import { appendEntry, editEntry, replaceEntries } from '../../main/memory/edits';
import { outlineOf } from '../../main/memory/outline';
import { findSection, sectionAt } from '../../main/memory/sections';
import { hasSamples, read, samples } from '../support/folders';

const codeOf = (work) => {
  try {
    return work();
  } catch (error) {
    return [error.code, error.details?.lines].flat().join(' ').trim();
  }
};

describe.skipIf(!hasSamples)('the samples', () => {
  const folder = join(samples, 'memory');
  it.each(hasSamples ? readdirSync(folder).filter((name) => name.endsWith('.md')) : [])(
    '%s matches its expected file',
    (name) => {
      const text = read(folder, name);
      const expected = JSON.parse(read(folder, name.replace('.md', '.expected.json')));
      const outline = outlineOf(text);
      const describeEntry = ({ line, endLine }) => ({
        firstLine: outline.lines[line - 1],
        line,
        endLine,
        section: sectionAt(outline, line).heading,
      });
      const isInBullet = ({ parent }) => parent !== undefined && (!parent.isNumbered || isInBullet(parent));
      const essential = ({ sectionLine, underNumbered, ...entry }) => entry;

      expect([digest(text), outline.lines.length, outline.title ?? null, outline.frontMatter ?? null]).toEqual([
        expected.revision,
        expected.lineCount,
        expected.title,
        expected.frontMatter,
      ]);
      expect(outline.sections).toEqual(expected.sections);
      // The expected files follow the original plugin, which does not know the plus sign as a bullet.
      const bullets = outline.entries.filter(
        ({ isNumbered, line }) => !isNumbered && outline.lines[line - 1][0] !== '+',
      );
      expect(bullets.filter((entry) => !isInBullet(entry)).map(describeEntry)).toEqual(expected.entries.map(essential));
      expect(outline.entries.filter((entry) => entry.isNumbered && !entry.parent).map(describeEntry)).toEqual(
        expected.numberedItems.map(essential),
      );
      expect(
        [...outline.entries, ...outline.sections].filter(({ line }) => expected.decoyLines.includes(line)),
      ).toEqual([]);
      for (const heading of expected.duplicateHeadings) {
        expect(codeOf(() => findSection(outline, heading))).toMatch(/^ambiguous_section \d+ \d+/);
      }
    },
  );
});

it.each([
  ['before a subsection', '## A\n- one\n### B\n- two\n', '## A\n- one\n- new\n### B\n- two\n'],
  [
    'before prose and a rule',
    '## A\n* one\n\nProse\n\n---\n- later\n',
    '## A\n* one\n* new\n\nProse\n\n---\n- later\n',
  ],
  ['with the next number', '## A\n1. one\n   - part\n', '## A\n1. one\n   - part\n2. new\n'],
  ['in a list of its own', '## A\nProse\n***\n', '## A\nProse\n\n- new\n\n***\n'],
  ['in a new section, not in a fence', '\uFEFF```\r\n## A\r\n```', '\uFEFF```\r\n## A\r\n```\r\n\r\n## A\r\n\r\n- new'],
  ['nowhere if a fence is never closed', '## A\n```\n- code\n', 'invalid_structure'],
  ['nowhere if a comment is never closed', '## A\n<!--\n- old\n', 'invalid_structure'],
  ['in the style of the last list', '## A\n- one\n\n* two\n', '## A\n- one\n\n* two\n* new\n'],
  ['spaced like its list', '## A\n- one\n\n- two\n', '## A\n- one\n\n- two\n\n- new\n'],
  ['above a level 1 heading', '## A\n- one\n# B\n- two\n', '## A\n- one\n- new\n# B\n- two\n'],
  ['above an underlined heading', '## A\n- one\n\nB\n--\n- two\n', '## A\n- one\n- new\n\nB\n--\n- two\n'],
  ['below the underline of its own', 'A\n---\n', 'A\n---\n\n- new\n'],
  ['outside a comment', '## A ##\n- one\n\n<!--\n- old\n-->\n', '## A ##\n- one\n- new\n\n<!--\n- old\n-->\n'],
  ['as a section of the top rank', '# B\n# C\n', '# B\n# C\n\n# A\n\n- new\n'],
  ['nowhere under a repeated heading', '## A\n## a\n## A\n', 'ambiguous_section 1 3'],
])('appends %s', (_, before, after) => {
  expect(codeOf(() => appendEntry(before, { section: 'A', text: '- new' }))).toBe(after);
});

it('refuses an unclear match with its lines, and then takes a line', () => {
  const text = '## A\n- cat\n- cat too\n\ndog\n\n```\n- bird\n```\n';
  const edit = (match, line) => codeOf(() => editEntry(text, { section: 'a', match, line, replacement: 'X' }));

  expect([edit('cat'), edit('dog'), edit('bird')]).toEqual(['ambiguous 2 3', 'not_an_entry 5', 'no_match']);
  expect(edit('cat', 3)).toBe(text.replace('cat too', 'X'));
});

it('replaces a section’s entries and keeps its prose, table and subsection', () => {
  const rest = '\n| a |\n|---|\n\n### B\n- kept\n';
  expect(replaceEntries(`## A\nProse\n\n- one\n- two\n${rest}`, { section: 'A', body: '- new\n  more' })).toBe(
    `## A\nProse\n\n- new\n  more\n${rest}`,
  );
  expect(codeOf(() => replaceEntries('## A\n', { section: 'A', body: '- ok\n\n## B' }))).toBe('invalid_body');
});

it.each(['# B', 'B\n===', 'B\n---', '  ## B ##'])('replaces no entry below the heading %j', (heading) => {
  const around = (entry) => `# T\n\n## A\n\n-   ${entry}\n\n${heading}\n\n- kept\n`;
  expect(replaceEntries(around('old'), { section: 'A', body: '-   new' })).toBe(around('new'));
  expect(editEntry(around('a'), { section: 'B', match: 'kept', replacement: 'X' })).toBe(
    around('a').replace('kept', 'X'),
  );
});

it.each([
  ['2026. We moved', '- 2026\\. We moved'],
  ['+ 15% for rush orders', '- \\+ 15% for rush orders'],
  ['> 5 items ship free', '- \\> 5 items ship free'],
  ['# of seats is 4', '- \\# of seats is 4'],
  ['---', '- \\---'],
  ['* Given with a bullet', '- Given with a bullet'],
  ['**Bold** start', '- **Bold** start'],
])('keeps the start of %j, and finds the entry by it', (text, line) => {
  const appended = appendEntry('## A\n', { section: 'A', text });
  expect(appended).toBe(`## A\n\n${line}\n`);
  expect(editEntry('## A\n\n- old\n', { section: 'A', match: 'old', replacement: text })).toBe(appended);
  expect(editEntry(appended, { section: 'A', match: text.replace('* G', 'G'), mode: 'remove' })).toBe('## A\n');
});

it.each([
  ['## A\n### Notes\n- a\n', '## A\n### Notes\n- a\n\n## Notes\n\n- new\n'],
  ['# T\n## Notes\n- g\n## A\n### Notes\n', '# T\n## Notes\n- g\n- new\n## A\n### Notes\n'],
  ['# A\n# B\n## Notes\n', '# A\n# B\n## Notes\n\n# Notes\n\n- new\n'],
])('puts a general entry in the file’s own notes: %j', (before, after) => {
  expect(appendEntry(before, { text: 'new' })).toBe(after);
  expect(appendEntry(after, { text: 'next' })).toBe(after.replace('- new\n', '- new\n- next\n'));
});

it.each(['Issue #', '## Hashes'])('finds the section %j again after making it', (section) => {
  const once = appendEntry('', { section, text: 'a' });
  expect(appendEntry(once, { section, text: 'b' })).toBe(`${once}- b\n`);
});

it('keeps what an edited entry holds, and does not double what the replacement repeats', () => {
  const text = '## A\n- parent\n  - one\n    - deep\n  - two\n\n  ```\n  code\n  ```\n\n  After\n';
  const edit = (match, replacement) => editEntry(text, { section: 'A', match, replacement });

  expect(edit('parent', 'X')).toBe(text.replace('parent', 'X'));
  expect(edit('After', 'X')).toBe(text.replace('After', 'X'));
  expect(edit('parent', 'X\n  - one\n    - deep')).toBe(text.replace('parent', 'X'));
});

it('makes no heading of the prose above a removed entry', () => {
  expect(editEntry('## A\nProse\n- one\n---\n', { section: 'A', match: 'one', mode: 'remove' })).toBe(
    '## A\nProse\n\n---\n',
  );
});

it('refuses to edit a file that is nested past what the parser reads', () => {
  const text = `## A\n${'- '.repeat(60)}deep\n\n## B\n- kept\n`;
  expect(codeOf(() => replaceEntries(text, { section: 'A', body: '- x' }))).toBe('invalid_structure');
});

it('edits a section of 60,000 entries, and names only the first of the lines that match', () => {
  const text = `## A\n${Array.from({ length: 60_000 }, (_, index) => `- note ${index}\n`).join('')}`;
  expect(() => editEntry(text, { section: 'A', match: 'note', replacement: 'x' })).toThrow(/ 51 and 59950 more\./);
  expect(replaceEntries(text, { section: 'A', body: '- x' })).toBe('## A\n- x\n');
});

describe.each([
  '',
  '## A\n',
  '## A\n\n- one\n- two\n',
  '## A\n\n- one\n\n- two\n\n## B\n',
  '## A\n\n1. one\n1. two\n',
  '## A\n\n1. one\n2. two\n',
  '## A\n\n- one\n\n  More\n',
  '## A\n\n- one\n\nProse\n\n- two\n',
])('leaves %j as Prettier and git like it', (before) => {
  const edits = {
    append: () => appendEntry(before, { section: 'A', text: '+ 15% ' }),
    'new section': () => appendEntry(before, { section: 'C', text: '2026. We moved' }),
  };
  if (before.includes('one')) {
    edits.edit = () => editEntry(before, { section: 'A', match: 'one', replacement: 'x \n   y\t\n' });
    edits.replace = () => replaceEntries(before, { section: 'A', body: '\n * x \n \n\n * y\n\n' });
    edits.clear = () => replaceEntries(before, { section: 'A', body: '' });
  }
  it.each(Object.keys(edits))('%s', async (name) => {
    const after = edits[name]();
    expect(await format(before, { parser: 'markdown' })).toBe(before);
    expect(await format(after, { parser: 'markdown' })).toBe(after);
    expect(after).not.toMatch(/[ \t]\n|\n\n$/);
  });
});

it('changes only its own span, whatever is around it', () => {
  const block = fc.constantFrom(
    '- plain\n- more',
    '1. first\n   - under\n2. second',
    '* wrapped\n  line',
    'Prose 中文',
    '```\n- fenced\n## no\n```',
    '| a | b |\n|---|---|',
    '---',
    '> - quoted',
    '### Sub',
  );
  const blocks = fc.array(block, { maxLength: 5 }).map((list) => list.map((each) => `${each}\n\n`).join(''));
  const property = fc.property(
    blocks,
    blocks,
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\uFEFF'),
    (above, below, end, bom) => {
      const styled = (text) => bom + text.replaceAll('\n', end);
      const around = (entry) => styled(`## Other\n\n${above}## A\n\n- first\n${entry}\n${below}`);
      const text = around('- target\n  wrapped\n  - child\n');

      expect(editEntry(text, { section: 'A', match: 'target', replacement: 'new' })).toBe(around('- new\n  - child\n'));
      expect(editEntry(text, { section: 'A', match: 'target', mode: 'remove' })).toBe(around(''));
      expect(editEntry(text, { section: 'A', match: 'child', replacement: 'kid' })).toBe(text.replace('child', 'kid'));
      const appended = appendEntry(text, { section: 'A', text: 'added' });
      // In a list with blank lines between its entries, the new one brings its own.
      expect([/^\S+ added\r?\n/m, /\r?\n\S+ added\r?\n/].map((added) => appended.replace(added, ''))).toContain(text);
      expect(
        sectionAt(outlineOf(appended), outlineOf(appended).lines.findIndex((line) => line.endsWith('added')) + 1)
          .heading,
      ).toBe('A');
    },
  );
  fc.assert(property, { seed: 11, numRuns: 400 });
});
