// A three-way merge that keeps both sides of a conflict. Compared with it, a resolved file shows just what its resolver
// did: the lines that they dropped, and those that they wrote.
import { keptLines, linesOf, linesWithEnds } from './lines';

type Content = Buffer | undefined;

/** What one side made of the common text, by the number of a common line. */
interface Side {
  /** The line as this side ends it. */
  kept: Map<number, string>;
  /** The new lines that follow it. Those at the top follow line 0. */
  inserted: Map<number, string[]>;
}

const withoutEnd = (line = '') => line.replace(/\r?\n$/, '');

function sideOf(common: Content, content: Content): Side | undefined {
  const commonLines = linesOf(common, 'latin1');
  const numbers = keptLines(commonLines, linesOf(content, 'latin1'));
  if (!numbers) return undefined;
  const origins = new Map([...numbers].map(([origin, number]) => [number, origin]));
  const side: Side = { kept: new Map(), inserted: new Map() };
  let previous = 0;
  for (const [index, line] of linesWithEnds(content, 'latin1').entries()) {
    const origin = origins.get(index + 1);
    if (origin === undefined) {
      const run = side.inserted.get(previous) ?? [];
      run.push(line);
      side.inserted.set(previous, run);
    } else {
      side.kept.set(origin, line);
      previous = origin;
    }
  }
  return side;
}

/** Two runs of lines that want the same place, in the order that `resolved` has them. A line of both appears once. */
function joinRuns(one: string[], other: string[], resolved: string[]): string[] {
  if (one.length === 0 || other.length === 0) return [...one, ...other];
  function placeOf(run: string[]): number {
    const index = resolved.indexOf(withoutEnd(run[0]));
    return index < 0 ? resolved.length : index;
  }
  const [first, second] = placeOf(other) < placeOf(one) ? [other, one] : [one, other];
  const pieces: string[][] = [];
  let firstAt = 0;
  let secondAt = 0;
  for (const [inFirst, inSecond] of keptLines(first.map(withoutEnd), second.map(withoutEnd)) ?? []) {
    pieces.push(first.slice(firstAt, inFirst - 1), second.slice(secondAt, inSecond));
    firstAt = inFirst;
    secondAt = inSecond;
  }
  return [...pieces, first.slice(firstAt), second.slice(secondAt)].flat();
}

/** `resolved` only orders the two sides of a conflict. Undefined where a side differs too much to be compared. */
export function mergeKeepingBoth(texts: Record<'common' | 'ours' | 'theirs' | 'resolved', Content>): Content {
  const ours = sideOf(texts.common, texts.ours);
  const theirs = sideOf(texts.common, texts.theirs);
  if (!ours || !theirs) return undefined;
  const resolved = linesOf(texts.resolved, 'latin1');
  const insertedAfter = (number: number) =>
    joinRuns(ours.inserted.get(number) ?? [], theirs.inserted.get(number) ?? [], resolved);
  const rest = linesWithEnds(texts.common, 'latin1').flatMap((line, index) => {
    const our = ours.kept.get(index + 1);
    const their = theirs.kept.get(index + 1);
    const stays = our === undefined || their === undefined ? [] : [our === line ? their : our];
    return [...stays, ...insertedAfter(index + 1)];
  });
  const lines = [...insertedAfter(0), ...rest];
  const ended = lines.map((line, index) => (line.endsWith('\n') || index === lines.length - 1 ? line : `${line}\n`));
  return Buffer.from(ended.join(''), 'latin1');
}
