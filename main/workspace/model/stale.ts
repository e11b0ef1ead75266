import { DAY_MS, HOUR_MS } from '../../text/format';
import type { Settings } from '../../settings/schema';
import type { Moment, Stale, StaleNote, TaskRow } from './types';

export type Thresholds = Pick<Settings, 'behindEdits' | 'stalledHours' | 'waitingHours'>;

/** Agents' file edits in one checkout since its ledger was last written. */
export interface Unrecorded {
  edits: number;
  lastEditAt: number;
  lastWriteAt: number;
}

export interface Staleness {
  stale: Stale[];
  /** When time alone next changes the answer. */
  changesAt: number;
}

/** A time known only by its day counts from the day's end: a false alarm costs more than a late one. */
const dueAt = ({ at, isExact }: Moment, hours: number) => at + (isExact ? 0 : DAY_MS) + hours * HOUR_MS;

const mention = ({ root, repo, slug, label }: TaskRow, since: number) => ({ root, repo, slug, label, since });

export function noteOf({ reason, since, edits, tasks }: Stale): StaleNote {
  return { reason, since, edits, firstLabel: tasks[0]?.label, taskCount: tasks.length };
}

export function findStale(
  root: string,
  rows: TaskRow[],
  unrecorded: Unrecorded[],
  limits: Thresholds,
  now: number,
): Staleness {
  const stale: Stale[] = [];
  let changesAt = Infinity;

  const [behind] = unrecorded.filter(({ edits }) => edits >= limits.behindEdits).sort((a, b) => b.edits - a.edits);
  if (behind) {
    const { edits, lastEditAt, lastWriteAt } = behind;
    const doing = rows.filter((row) => row.state === 'doing').map((row) => mention(row, row.active?.at ?? 0));
    const tasks = doing.sort((a, b) => b.since - a.since).slice(0, 3);
    stale.push({ root, reason: 'behind', since: lastWriteAt, tasks, edits, lastEditAt });
  }

  const rules = [
    { reason: 'stalled', state: 'doing', clock: 'active', hours: limits.stalledHours },
    { reason: 'waiting', state: 'review', clock: 'since', hours: limits.waitingHours },
  ] as const;
  for (const { reason, state, clock, hours } of rules) {
    const tasks: Stale['tasks'] = [];
    for (const row of rows) {
      const moment = row.state === state ? row[clock] : undefined;
      if (!moment) continue;
      if (dueAt(moment, hours) <= now) tasks.push(mention(row, moment.at));
      else changesAt = Math.min(changesAt, dueAt(moment, hours));
    }
    tasks.sort((a, b) => a.since - b.since);
    if (tasks[0]) stale.push({ root, reason, since: tasks[0].since, tasks });
  }
  return { stale, changesAt };
}
