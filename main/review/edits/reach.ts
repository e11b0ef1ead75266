const JUST_BEFORE_MS = 10 * 60_000;

/** From when a session's edits count towards a task that it starts: the start of that turn, or a little before the task. */
export function reachOf(startedAt: number, promptedAt: number): number {
  return Math.min(startedAt - JUST_BEFORE_MS, promptedAt || Infinity);
}
