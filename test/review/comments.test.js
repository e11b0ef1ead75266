import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findLines } from '../../main/review/comment-place';
import { latestComments, quoteOf, splitComments, withComments } from '../../main/review/comments';
import { normalise } from '../../main/text/text';
import { atWork } from '../support/messages';

const on = (from, quote, text = 'Why?', more) => ({
  path: 'src/a.ts',
  side: 'after',
  from,
  to: from + quote.length - 1,
  quote,
  text,
  ...more,
});

async function commentsKept(owner) {
  return latestComments((await owner('show', { slug: 'a' })).body.progress);
}

describe('a message with comments', () => {
  it('reaches the agent as one, with each file, line and quote, and is read back from the task', async () => {
    const { agent, owner, submit, messages } = await atWork();
    await submit();
    const comments = [
      on(3, ['\tif (paid) {', '', '  \t## not a heading', '(a)'], '> not a quote\n\nComment on b.ts:1'),
      on(9, ['check();'], 'Keep this', { side: 'before' }),
    ];
    await owner('send-back', { slug: 'a', text: withComments('Two things', comments.toReversed()) });

    expect(await messages()).toHaveLength(1);
    expect(await agent.call()).toMatch(
      /Two things\s+Comment on src\/a.ts:3-6\s+> \tif \(paid\) \{[^]+Comment on src\/a.ts:9 \(removed\)\s+> check\(\);\s+Keep this/,
    );
    expect(await commentsKept(owner)).toEqual(comments);
  });

  it('gives way to the next send-back, and cannot be imitated by a note', async () => {
    const { agent, owner, submit } = await atWork();
    for (const line of [1, 2]) {
      await submit();
      await owner('send-back', { slug: 'a', text: withComments('', [on(line, ['x'])]) });
      await agent.call();
    }
    await owner('tell', { slug: 'a', text: withComments('', [on(3, ['x'])]) });
    await agent.tool('note', { slug: 'a', note: withComments('', [on(4, ['x'])]) });
    expect((await commentsKept(owner)).map(({ from }) => from)).toEqual([2, 3]);
  });

  it('reads back whatever was typed, quoted or named', () => {
    const pieces = [
      '\n',
      '\r',
      '\u2028',
      '\\',
      '> ',
      '>',
      ' ',
      '%0A',
      '%',
      'a',
      '码',
      ':2',
      'Comment on a:1',
      ' (removed)',
    ];
    const anything = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((each) => each.join(''));
    const typed = anything.map(normalise);
    const property = fc.property(typed, anything, anything, typed, (words, name, code, text) => {
      const comment = on(1, quoteOf(code.split('\n')), text, { path: `src/${name}` });
      const message = normalise(withComments(words, [comment, comment]));
      expect(splitComments(message)).toEqual({ words, comments: [comment, comment] });
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe('the lines of a comment', () => {
  /** Rows from the lines of a unified diff. */
  function rowsOf(...lines) {
    const last = { before: 0, after: 0 };
    return lines.map((line) => {
      const kind = { ' ': 'same', '-': 'removed', '+': 'added' }[line[0]];
      if (kind !== 'added') last.before += 1;
      if (kind !== 'removed') last.after += 1;
      return { kind, text: line.slice(1), ...last };
    });
  }
  const indexes = (comment, rows, side) => findLines(comment, rows, side)?.map((row) => rows.indexOf(row));

  it('are followed when lines are added above, also past a line that reads the same', () => {
    const rows = rowsOf('+a', '+}', '+b', ' c', ' }', ' }');
    expect(indexes(on(2, ['}']), rows, 'before')).toEqual([4]);
  });

  it('are the removed ones where the code was rewritten, and the added ones where it moved', () => {
    expect(indexes(on(1, ['a', 'b']), rowsOf('-a', '-b', '+c'), 'before')).toEqual([0, 1]);
    expect(indexes(on(1, ['a', 'b']), rowsOf('-a', '-b', ' c', '+a', '+b'), 'before')).toEqual([3, 4]);
  });

  it('stay on the side that they were written on', () => {
    expect(indexes(on(1, ['a'], '', { side: 'before' }), rowsOf('-a', ' c', '+a'), 'before')).toEqual([0]);
  });

  it('cover a range that is longer than its quote', () => {
    const lines = Array.from({ length: 30 }, (_each, index) => `line ${index} ${'x'.repeat(300)}`);
    const rows = rowsOf('+new', ...lines.map((line) => `+${line}`));
    expect(indexes(on(1, quoteOf(lines), '', { to: 30 }), rows, 'after').at(-1)).toBe(30);
  });

  it('are not guessed when they are gone', () => {
    expect(indexes(on(1, ['a']), rowsOf('+b'), 'after')).toBeUndefined();
  });
});
