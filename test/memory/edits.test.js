import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { digest } from '../../main/files/digest';
import { appendEntry, editEntry, replaceEntries, replaceSpan } from '../../main/memory/edits';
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
      expect(outline.entries.filter((entry) => !entry.isNumbered && !isInBullet(entry)).map(describeEntry)).toEqual(
        expected.entries.map(essential),
      );
      expect(outline.entries.filter((entry) => entry.isNumbered && !entry.parent).map(describeEntry)).toEqual(
        expected.numberedItems.map(essential),
      );
      expect(
        [...outline.entries, ...outline.sections].filter(({ line }) => expected.decoyLines.includes(line)),
      ).toEqual([]);
      for (const heading of expected.duplicateHeadings)
        expect(codeOf(() => findSection(outline, heading))).toMatch(/^ambiguous_section \d+ \d+/);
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
  ['in a list of its own', '## A\nProse\n---\n', '## A\nProse\n\n- new\n\n---\n'],
  ['in a new section, not in a fence', '\uFEFF```\r\n## A\r\n```', '\uFEFF```\r\n## A\r\n```\r\n\r\n## A\r\n\r\n- new'],
  ['nowhere if a fence is never closed', '## A\n```\n- code\n', 'invalid_structure'],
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

it('overwrites an entry without undoing a change elsewhere in the file', () => {
  expect(replaceSpan('- zero\n- one\n- two\n', '- one\n- two\n', { line: 2, endLine: 2 }, '- 2')).toBe(
    '- zero\n- one\n- 2\n',
  );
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

      expect(editEntry(text, { section: 'A', match: 'target', replacement: 'new' })).toBe(around('- new\n'));
      expect(editEntry(text, { section: 'A', match: 'target', mode: 'remove' })).toBe(around(''));
      expect(editEntry(text, { section: 'A', match: 'child', replacement: 'kid' })).toBe(text.replace('child', 'kid'));
      const appended = appendEntry(text, { section: 'A', text: 'added' });
      expect(appended.replace(/^\S+ added\r?\n/m, '')).toBe(text);
      expect(
        sectionAt(outlineOf(appended), outlineOf(appended).lines.findIndex((line) => line.endsWith('added')) + 1)
          .heading,
      ).toBe('A');
    },
  );
  fc.assert(property, { seed: 11, numRuns: 400 });
});
