import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mergeEdit } from '../../main/memory/merge';

/** Each argument is lines parted by `|`. The owner edits the whole source unless a span is given. */
function merge(base, mine, theirs, more) {
  const file = (lines) => `${lines.replaceAll('|', '\n')}\n`;
  const edit = {
    base: file(base),
    line: 1,
    endLine: base.split('|').length,
    text: mine.replaceAll('|', '\n'),
    ...more,
  };
  const { text, collisions } = mergeEdit(file(theirs), edit);
  return collisions.length > 0 ? collisions : text.slice(0, -1).replaceAll('\n', '|');
}

it.each([
  ['changes in two sections', '# A|- a|# B|- b', '# A|- A|# B|- b', '# A|- a|# B|- b|- c', '# A|- A|# B|- b|- c'],
  ['changes to neighbouring lines', 'a|b', 'A|b', 'a|B', 'A|B'],
  ['an append below the edited line', 'a', 'A', 'a|b', 'A|b'],
  ['two appends at one place', '- a', '- a|- mine', '- a|- theirs', '- a|- theirs|- mine'],
  ['the same append once', '- a', '- a|- b', '- a|- b', '- a|- b'],
  ['a sub-entry with its parent', '- a', '- a|  - mine', '- a|- theirs', '- a|  - mine|- theirs'],
  ['an entry in its section', '- a', '- a|- mine', '- a||## B', '- a|- mine||## B'],
  ['a deletion beside a change', 'a|b|c', 'a|c', 'a|b|C', 'a|C'],
  ['no stray whitespace', '- a', '- a|- b | |', '- a', '- a|- b'],
])('keeps %s', (_, base, mine, theirs, expected) => {
  expect(merge(base, mine, theirs)).toBe(expected);
});

it('edits the right one of two equal lines', () => {
  const span = { line: 4, endLine: 4 };
  expect(merge('# A|- x|# B|- x', '- y', '# A|- new|- x|# B|- x|- last', span)).toBe('# A|- new|- x|# B|- y|- last');
});

it('asks only about the line that both changed, and holds an answer only for what was shown', () => {
  const texts = ['- Use cents|- Tag', '- Use pence|- Tag', '- First|- Use yen|- Added|- Tag it'];
  const collision = { line: 1, mine: ['- Use pence'], theirs: ['- Use yen'] };
  const keeping = (keep) => ({ answers: [{ ...collision, keep }] });

  expect(merge(...texts)).toEqual([collision]);
  expect(merge(...texts, keeping('mine'))).toBe('- First|- Use pence|- Added|- Tag it');
  expect(merge(...texts, keeping('theirs'))).toBe(texts[2]);
  expect(merge(...texts, keeping('both'))).toBe('- First|- Use yen|- Use pence|- Added|- Tag it');
  expect(merge(texts[0], texts[1], '- Use won|- Tag', keeping('mine'))).toEqual([
    { ...collision, theirs: ['- Use won'] },
  ]);
  expect(merge('a|b', 'A|b', 'b')).toEqual([{ line: 1, mine: ['A'], theirs: [] }]);
});

it.each([
  ['an append', '# A|- a||# B|- b||# C', '# A|- a||# C', '# A|- a||# B|- b|- new||# C'],
  ['an append to the last section', '# A|- a||# B|- b', '# A|- a', '# A|- a||# B|- b|- new'],
  ['an append to an empty section', '# A|- a||# B||# C', '# A|- a||# C', '# A|- a||# B||- new||# C'],
  ['an edit', '# A|- a||# B|- b|- c', '# A|- a', '# A|- a||# B|- b|- c, edited'],
  ['a new section as well', '# A||# B|- b', '# A', '# A||# B|- b|- new||# C|- c', '# A||# C|- c'],
])('asks about a whole section when its deletion meets %s', (_, base, deleted, written, without = deleted) => {
  const answered = (mine, theirs, keep) => {
    const collisions = merge(base, mine, theirs);
    expect(collisions).toEqual([expect.objectContaining({ [mine === deleted ? 'mine' : 'theirs']: [] })]);
    return merge(base, mine, theirs, { answers: [{ ...collisions[0], keep }] });
  };
  expect(answered(deleted, written, 'theirs')).toBe(written);
  expect(answered(deleted, written, 'mine')).toBe(without);
  expect(answered(written, deleted, 'mine')).toBe(written);
  expect(answered(written, deleted, 'theirs')).toBe(without);
});

it('deletes a section without a question when the other side wrote only around it', () => {
  expect(merge('# A|- a||# B|- b', '# A|- a', '# A|- a|- new||# B|- b||# C|- c')).toBe('# A|- a|- new||# C|- c');
});

it('leaves the endings of untouched lines, a BOM and a missing final newline', () => {
  const edit = { base: 'a\nb\nc\n', line: 1, endLine: 3, text: 'A\nb\nc' };
  expect(mergeEdit('\uFEFFa\r\nb\nc\r\nd', edit).text).toBe('\uFEFFA\r\nb\nc\r\nd');
});

it('merges into a long, repetitive file', () => {
  const same = '- same||'.repeat(50_000);
  const added = Array.from({ length: 5000 }, (_, index) => `- new ${index}|`).join('');
  const merged = merge(`${same}- old|${same}end`, `${same}- mine|${same}end`, `top|${same}- old|${same}${added}end`);
  expect(merged === `top|${same}- mine|${same}${added}end`).toBe(true);
});

it('loses no new line of either side, and changes nothing for a side that changed nothing', () => {
  const lines = (...own) =>
    fc.array(fc.constantFrom('a', 'b', 'c', ...own), { minLength: 1 }).map((all) => all.join('|'));
  const property = fc.property(lines(), lines('M'), lines('T'), (base, mine, theirs) => {
    expect([merge(base, mine, base), merge(base, base, theirs)]).toEqual([mine, theirs]);
    const first = merge(base, mine, theirs);
    const answers = Array.isArray(first) ? first.map((collision) => ({ ...collision, keep: 'both' })) : [];
    const merged = merge(base, mine, theirs, { answers });
    expect([merged.match(/M/g), merged.match(/T/g)]).toEqual([mine.match(/M/g), theirs.match(/T/g)]);
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});
