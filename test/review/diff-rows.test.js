import { expect, test } from 'vitest';
import { foldsOf } from '../../renderer/diff/folds';
import { groupsOf } from '../../renderer/diff/groups';
import { highlightLines } from '../../renderer/diff/highlight';
import { pairsOf } from '../../renderer/diff/pairs';
import { changedWords, piecesOf } from '../../renderer/diff/pieces';
import { changeStarts, partsOf, rangeOf } from '../../renderer/diff/rows';

/** Rows from lines that start with `+`, `-` or a space. */
function rowsOf(...lines) {
  let before = 0;
  let after = 0;
  return lines.map((line) => {
    const kind = { '+': 'added', '-': 'removed', ' ': 'same' }[line[0]];
    if (kind !== 'added') before++;
    if (kind !== 'removed') after++;
    return { kind, text: line.slice(1), before, after, author: { whose: 'own' } };
  });
}

const unchanged = (length) => Array.from({ length }, () => ' same');
const cut = (text, stretches) => stretches.map(({ from, to }) => text.slice(from, to));

test('unchanged lines far from a change become gaps, unless they are wanted', () => {
  const rows = rowsOf(...unchanged(10), '-old', '+new', ...unchanged(20));
  const outline = (isWanted) =>
    partsOf([rows], 31, isWanted).map((part) => (part.kind === 'gap' ? [part.from, part.to] : part.rows.length));

  expect(outline(() => false)).toEqual([[1, 7], 8, [15, 31]]);
  expect(outline((row) => row.after === 20)).toEqual([[1, 7], 8, [15, 19], 1, [21, 31]]);
  expect(outline(() => true)).toEqual([32]);
});

test('a removed line is set beside the line that it became', () => {
  const rows = rowsOf(' start', '-pay(order, 10);', '-gone', '+// Why', '+pay(order, 20);', ' end');

  expect(pairsOf(rows).map(({ before, after }) => [before?.text, after?.text])).toEqual([
    ['start', 'start'],
    [undefined, '// Why'],
    ['pay(order, 10);', 'pay(order, 20);'],
    ['gone', undefined],
    ['end', 'end'],
  ]);
});

test('a range is of the new text, unless it only removes', () => {
  const rows = rowsOf('+first', ' kept', '-old', '+new');

  expect(changeStarts(rows)).toEqual([0, 2]);
  expect(rangeOf('a', rows.slice(1))).toEqual({ path: 'a', side: 'after', from: 2, to: 3, quote: 'kept\nnew' });
  expect(rangeOf('a', rows.slice(1, 3))).toEqual({ path: 'a', side: 'before', from: 1, to: 2, quote: 'kept\nold' });
});

test('changed words are marked, also in Chinese, but not in a line that was rewritten', () => {
  const marked = (before, after) => cut(after, changedWords(before, after).after);

  expect(marked('skipAuth = false;', 'skipAuth = true;')).toEqual(['true']);
  expect(marked('退款不能超过金额', '退款不得超过金额')).toEqual(['得']);
  expect(marked('return total;', 'throw failure;')).toEqual([]);
});

test('colours keep their places past markup and across lines, and no character is lost', () => {
  const lines = ['if (a < b && "<i>") return; /* one', 'two\u200b */'];
  const colours = highlightLines(lines, 'src/a.ts');

  expect(cut(lines[0], colours[0])).toEqual(['if', '"<i>"', 'return', '/* one']);
  expect(piecesOf(lines[1], colours[1], [{ from: 0, to: 3 }])).toMatchObject([
    { text: 'two', colour: 'hljs-comment', isChanged: true, isHidden: false },
    { text: 'U+200B', colour: 'hljs-comment', isChanged: false, isHidden: true },
    { text: ' */', colour: 'hljs-comment', isChanged: false, isHidden: false },
  ]);
});

test('files are grouped by whose they are, with a group for each other task', () => {
  const file = (path, whose, label) => ({ path, whose, others: label ? [{ label }] : [] });
  const groups = groupsOf([
    file('a', 'earlier'),
    file('b', 'other', 'Tax'),
    file('c', 'unknown'),
    file('d', 'shared', 'Tax'),
    file('e', 'other', 'Fees'),
    file('f', 'own'),
  ]);

  expect(groups.map(({ whose, tasks, files }) => [whose, tasks, files.map(({ path }) => path).join('')])).toEqual([
    ['own', '', 'df'],
    ['unknown', '', 'c'],
    ['other', 'Tax', 'b'],
    ['other', 'Fees', 'e'],
    ['earlier', '', 'a'],
  ]);
});

test('a very long line is folded around its change, and loses or splits no character', () => {
  const line = `a${'😀'.repeat(2000)}xNEW${'😀'.repeat(2000)}z`;
  const changed = [{ from: 4002, to: 4005 }];
  const pieces = piecesOf(line, [], changed, foldsOf(line, changed));

  expect(pieces.map(({ text }) => text).join('')).toBe(line);
  expect(pieces.map(({ isFolded }) => isFolded)).toEqual([false, true, false, false, false, true, false]);
  expect(pieces.find(({ isChanged }) => isChanged).text).toBe('NEW');
  expect(foldsOf('x'.repeat(2000), [])).toEqual([]);
});
