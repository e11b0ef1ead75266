import type { TaskHead } from '../../ledger/format/head';
import type { Ledger } from '../../ledger/ledger';
import { listTasks } from '../../ledger/listing';
import { byPriority } from '../../ledger/priority';
import { mostUrgentReady } from '../../ledger/ready';
import { firstProblem, tasksWithFeedback } from '../../ledger/snapshot';
import { countStates } from '../../ledger/states';
import { checkpointOf, currentCheckpoint } from '../../ledger/task-checkpoint';
import type { ActiveSession } from '../active-session';
import { otherSessions, ownTasks, sessionOfTask } from './own-tasks';
import { type Brief, briefOf, checkpointParts, taskHeading } from './task-brief';

const BRIEFS_SHOWN = 5;
const UNATTENDED_SHOWN = 3;

/** A ledger as one session is told of it, read once so that it can be worded for any budget. */
export type LedgerView = ReturnType<typeof readLedgerView>;

/** Tasks that a session left in `doing` when it ended, or that nobody took up. The most urgent come first. */
function unattended(active: ActiveSession, doing: TaskHead[]): TaskHead[] {
  const others = doing.length > 0 ? otherSessions(active) : [];
  return doing.filter((head) => !sessionOfTask(head, others)).sort(byPriority);
}

export function readLedgerView(active: ActiveSession, ledger: Ledger) {
  const { rows, heads, problems } = listTasks(ledger);
  const all = [...heads.values()];
  const own = ownTasks(active, all).sort(byPriority);
  const ownIn = (state: string) => own.filter((head) => head.state === state);
  const othersDoing = all.filter((head) => head.state === 'doing' && !own.includes(head));
  const tasksOf = (chosen: TaskHead[]) => chosen.flatMap(({ slug }) => ledger.task(slug) ?? []);

  const current = currentCheckpoint(ledger);
  const checkpoint = ({ slug }: TaskHead) => checkpointOf(ledger, slug, current);
  const briefs = tasksOf([...ownIn('doing'), ...ownIn('blocked')].slice(0, BRIEFS_SHOWN)).map((task) =>
    briefOf(ledger, task, checkpoint(task)),
  );
  const isFree = ownIn('doing').length === 0;
  const left = isFree ? unattended(active, othersDoing) : [];
  const leftBriefs = left
    .slice(0, UNATTENDED_SHOWN)
    .flatMap(({ slug }) => ledger.head(slug) ?? [])
    .map((task): Brief => ({
      heading: taskHeading(task),
      parts: { 'Next step': checkpoint(task)?.next },
    }));
  // A checkpoint that names no task may be anybody's, so it is given only where nobody else is at work.
  const isAlone = othersDoing.length === left.length;
  const isLoose = isAlone && current.slug === undefined && current.summary + current.next !== '';

  return {
    root: ledger.root,
    name: ledger.name,
    problem: firstProblem(ledger, problems),
    feedback: tasksWithFeedback(ledger, rows),
    own,
    briefs,
    submitted: ownIn('review').map(({ slug }) => slug),
    isFree,
    unattended: leftBriefs,
    looseCheckpoint: isLoose
      ? { heading: 'Last checkpoint, which names no task:', parts: checkpointParts(current) }
      : undefined,
    ready: mostUrgentReady(ledger, rows),
    total: rows.length,
    counts: countStates(rows),
  };
}
