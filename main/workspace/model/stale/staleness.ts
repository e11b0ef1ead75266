import { isLive } from '../../../agents/sessions/all';
import type { Session } from '../../../agents/sessions/session';
import { canResume } from '../../../hosts/can-resume';
import type { Checkpoint } from '../../../ledger/format/checkpoint';
import type { RepoRecord } from '../../../repos/recent';
import type { Settings } from '../../../settings/schema';
import type { MessageRow } from '../messages';
import type { Stale, TaskRow } from '../types';
import { afterWeekdayHours, latestOf, overdueAt } from './deadlines';
import { sessionFinder } from './task-sessions';

export type Thresholds = Pick<Settings, 'behindEdits' | 'stalledHours' | 'waitingHours'>;

/** Edits that nothing records. The original plugin's log gives a whole turn's at once, and names no session. */
interface Unrecorded {
  at: number;
  edits: number;
  session?: Session;
}

export interface Staleness {
  /** Checkouts that are behind, then stalled tasks, oldest first. */
  stale: Stale[];
  /** The rows that the owner has put off. */
  snoozed: (Stale & { until: number })[];
  /** The reviews that have waited long. */
  overdue: TaskRow[];
  /** The end of the whole repository's snooze, while that lasts. */
  snoozedUntil?: number;
  /** When time alone next changes the answer. */
  changesAt: number;
}

export const NOT_STALE: Staleness = { stale: [], snoozed: [], overdue: [], changesAt: Infinity };

export interface Circumstances {
  thresholds: Thresholds;
  sessions: Session[];
  /** Asked for only when a task would otherwise be stalled. */
  messages: () => MessageRow[];
  now: number;
}

interface Facts extends Circumstances {
  record: RepoRecord;
  rows: TaskRow[];
  checkouts: {
    root: string;
    branch: string | undefined;
    checkpoint: Checkpoint | undefined;
    unrecorded: Unrecorded[];
  }[];
}

const behindId = (checkout: string) => `behind ${checkout}`;
const stalledId = ({ root, slug }: TaskRow) => `stalled ${slug} ${root}`;
const dismissedAt = ({ setAside }: RepoRecord, id: string) => setAside?.[id]?.dismissedAt ?? -Infinity;

/** Only a session with hooks can be nudged while it is open, and not every host can resume one afterwards. */
function agentOf(session: Session | undefined, now: number): Stale['agent'] {
  if (!session?.host) return undefined;
  const isOpen = isLive(session, now);
  return isOpen || canResume(session.host) ? { id: session.id, isOpen } : undefined;
}

function findBehind({ record, checkouts, thresholds, now }: Facts): Stale[] {
  return checkouts.flatMap(({ root: checkout, branch, unrecorded }): Stale | [] => {
    const id = behindId(checkout);
    const counted = unrecorded.filter(({ at }) => at > dismissedAt(record, id)).sort((a, b) => a.at - b.at);
    const edits = counted.reduce((sum, each) => sum + each.edits, 0);
    const first = counted[0];
    const last = counted.at(-1);
    if (!first || !last || edits < thresholds.behindEdits) return [];
    const place = { root: record.root, checkout, branch: checkout === record.root ? undefined : branch };
    const agent = agentOf(last.session, now);
    return { id, reason: 'behind', ...place, since: first.at, edits, lastEditAt: last.at, agent };
  });
}

/** One that waits for the owner is in the Inbox for that, and a thing appears once. */
function isOccupied(session: Session | undefined, now: number): boolean {
  return session !== undefined && (session.status === 'working' || session.waits.length > 0) && isLive(session, now);
}

/** `hasCome` also notes a time that is still to come. */
function findStalled(facts: Facts, hasCome: (time: number) => boolean): Stale[] {
  const { record, rows, checkouts, sessions, thresholds, now } = facts;
  const roots = checkouts.map(({ root }) => root);
  const sessionOf = sessionFinder(sessions, roots);
  const quiet = rows.flatMap((row): Stale | [] => {
    if (row.state !== 'doing' || !row.active) return [];
    const session = sessionOf(row);
    const checkpoint = checkouts.find(({ root }) => root === row.root)?.checkpoint;
    const checkpointAt = checkpoint?.slug === row.slug ? checkpoint.at : undefined;
    const workedAt = Math.max(session?.workedAt ?? 0, checkpointAt ?? 0);
    const dueAt = afterWeekdayHours(Math.max(latestOf(row.active), workedAt), thresholds.stalledHours);
    if (!hasCome(dueAt) || isOccupied(session, now)) return [];
    const id = stalledId(row);
    const since = Math.max(row.active.at, workedAt);
    if (since <= dismissedAt(record, id)) return [];
    const { root, repo, slug, label, branch } = row;
    const task = { root, repo, slug, label };
    return { id, reason: 'stalled', root: repo, checkout: root, branch, since, task, agent: agentOf(session, now) };
  });
  if (quiet.length === 0) return [];
  // Such a task waits for the owner's words to arrive, and the Inbox already says that they have not.
  const undelivered = facts.messages().filter(({ state }) => state === 'undelivered');
  return quiet
    .filter(({ task }) => !undelivered.some(({ root, slug }) => root === task?.root && slug === task.slug))
    .sort((a, b) => a.since - b.since);
}

/** Decides what in one repository has been left too long. */
export function findStale(facts: Facts): Staleness {
  const { record, rows, thresholds, now } = facts;
  const found: Staleness = { stale: [], snoozed: [], overdue: [], changesAt: Infinity };
  function hasCome(time: number): boolean {
    if (time > now) found.changesAt = Math.min(found.changesAt, time);
    return time <= now;
  }
  for (const stale of [...findBehind(facts), ...findStalled(facts, hasCome)]) {
    const until = record.setAside?.[stale.id]?.snoozedUntil ?? 0;
    if (hasCome(until)) found.stale.push(stale);
    else found.snoozed.push({ ...stale, until });
  }
  found.overdue = rows.filter((row) => hasCome(overdueAt(row, thresholds.waitingHours)));
  if (!hasCome(record.snoozedUntil ?? 0)) found.snoozedUntil = record.snoozedUntil;
  return found;
}
