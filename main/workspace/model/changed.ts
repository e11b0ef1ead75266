/** The paths or slugs that may have changed, where they are known. */
export type Changed = ReadonlySet<string> | 'everything';

export const NOTHING: ReadonlySet<string> = new Set();

export function joinChanged(one: Changed, other: Changed): Changed {
  return one === 'everything' || other === 'everything' ? 'everything' : new Set([...one, ...other]);
}

/**
 * How far a reading goes. Each takes in the one before.
 * - `tasks`: only task files, which is all that most rows need, and costs the same in a ledger of any size.
 * - `checked`: also the log, the index and the queue. A new problem is taken for a write in progress, and not shown.
 * - `settled`: every problem is shown.
 */
export type Depth = 'tasks' | 'checked' | 'settled';
