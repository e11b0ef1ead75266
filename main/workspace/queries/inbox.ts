import { locateProblem } from '../../ledger/problem';
import { isOpen } from '../../parked/item';
import { type Message, inEnglish } from '../../text/message';
import type { MessageRow } from '../model/messages';
import { type ParkedRow, parkedRows } from '../model/parked-rows';
import type { Repository } from '../model/repository';
import { inboxOrder } from '../model/row-list';
import { overdueAt } from '../model/stale/deadlines';
import type { Named, Stale, TaskRow } from '../model/types';
import type { Workspace } from '../model/workspace';
import { type WaitingAgent, waitingAgents } from './agents';
import { type SourceWaitRow, sourceWaitsOf } from './source-waits';
import { type LandingRow, unlandedOf } from './unlanded';

export interface Inbox {
  agents: WaitingAgent[];
  review: (Named<TaskRow> & { isOverdue: boolean })[];
  blocked: Named<TaskRow>[];
  undelivered: MessageRow[];
  proposals: ParkedRow[];
  unlanded: LandingRow[];
  stale: Named<Stale>[];
  /** Ledgers that could not be read whole, so that the lists above may lack something. */
  broken: { root: string; name: string; message: string; reason: Message }[];
  /** What waits for a person in other tools' files. Nothing counts it or warns of it. */
  sources: SourceWaitRow[];
}

function whyBroken(repository: Repository): Message | undefined {
  const [problem] = repository.problems;
  if (!problem) return repository.checkouts[0].failure;
  return problem.file ? locateProblem(problem.folder, problem) : problem.reason;
}

/** Oldest first. */
export async function openProposals(workspace: Workspace): Promise<ParkedRow[]> {
  const rows = await parkedRows(workspace, (item) => item.kind === 'proposal' && isOpen(item));
  return rows.reverse();
}

/** Everything that waits for the owner. */
export async function inboxOf(workspace: Workspace): Promise<Inbox> {
  const proposals = await openProposals(workspace);
  const { repositories } = workspace;
  const rows = (wanted: (row: TaskRow) => boolean) =>
    repositories.flatMap(({ name, rows }) => rows.filter(wanted).map((row) => ({ ...row, name }))).sort(inboxOrder);
  const { thresholds, now } = workspace.options;
  const isOverdue = (row: TaskRow) => overdueAt(row, thresholds().waitingHours) <= now();
  return {
    agents: waitingAgents(workspace),
    review: rows((row) => row.state === 'review').map((row) => ({ ...row, isOverdue: isOverdue(row) })),
    blocked: rows((row) => row.needsOwner),
    undelivered: workspace.messages.filter(({ state }) => state === 'undelivered'),
    proposals,
    unlanded: unlandedOf(workspace),
    stale: repositories.flatMap(({ name, staleness }) => staleness.stale.map((stale) => ({ ...stale, name }))),
    broken: repositories.flatMap((repository) => {
      const { root, name, problems } = repository;
      const reason = whyBroken(repository);
      const others = problems.length > 1 ? ` (+${problems.length - 1})` : '';
      return reason ? { root, name, message: inEnglish(reason) + others, reason } : [];
    }),
    sources: sourceWaitsOf(repositories),
  };
}
