/** The shortest way from a task back to itself, as `[a, b, a]`. Breadth first, since a chain can be very long. */
export function findCycle(slug: string, predecessorsOf: (slug: string) => string[]): string[] | undefined {
  const reachedFrom = new Map<string, string>();
  const pending = [slug];
  for (const current of pending) {
    for (const next of predecessorsOf(current)) {
      if (next === slug) {
        const cycle = [slug];
        for (let step: string | undefined = current; step; step = reachedFrom.get(step)) cycle.push(step);
        return cycle.reverse();
      }
      if (!reachedFrom.has(next)) {
        reachedFrom.set(next, current);
        pending.push(next);
      }
    }
  }
  return undefined;
}
