import { linesOf } from './lines';
import type { Pair } from './version';

/** Past this many comparisons, a file that was moved and also edited shows as one deleted and one added. */
const MAX_COMPARISONS = 10_000;
const MIN_LIKENESS = 0.5;

const distinctLines = (content: Buffer | undefined) =>
  new Set(content?.includes(0) ? [] : linesOf(content, 'latin1').filter((line) => line.trim()));

function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const line of a) if (b.has(line)) shared++;
  return shared / Math.max(a.size, b.size, 1);
}

/** Joins each deleted file with the added one that it became. Git would not see a move that is not staged. */
export function joinRenames(pairs: Pair[]): Pair[] {
  const deleted = new Set(pairs.filter(({ before, after }) => !after && before?.bytes !== 0));
  const sources = new Map<Pair, Pair>();
  const unmatched = () => pairs.filter((pair) => !pair.before && !sources.has(pair));
  function match(target: Pair, source: Pair | undefined): void {
    if (source && deleted.delete(source)) sources.set(target, source);
  }

  const byId = new Map([...deleted].map((pair) => [pair.before?.id, pair]));
  for (const target of unmatched()) match(target, byId.get(target.after?.id));

  if (deleted.size > 0 && deleted.size * unmatched().length <= MAX_COMPARISONS) {
    const olds = [...deleted].map((source) => ({ source, lines: distinctLines(source.before?.content) }));
    const scored = unmatched().flatMap((target) => {
      const own = distinctLines(target.after?.content);
      return olds.map(({ source, lines }) => ({ target, source, score: likeness(lines, own) }));
    });
    for (const { target, source, score } of scored.sort((a, b) => b.score - a.score)) {
      if (score >= MIN_LIKENESS && !sources.has(target)) match(target, source);
    }
  }

  const moved = new Set(sources.values());
  return pairs.flatMap((pair) => {
    const source = sources.get(pair);
    if (source) return { ...pair, renamedFrom: source.path, before: source.before };
    return moved.has(pair) ? [] : pair;
  });
}
