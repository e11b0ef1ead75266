import { isOpen } from '../../parked/item';
import { parkedRows } from '../model/parked-rows';
import type { Repository } from '../model/repository';
import type { Inbox, TaskRow } from '../model/types';
import type { Workspace } from '../model/workspace';

const oldestFirst = (a: TaskRow, b: TaskRow) => (a.since?.at ?? 0) - (b.since?.at ?? 0);

function whyBroken(repository: Repository): string | undefined {
  const [problem, ...more] = repository.problems;
  if (!problem) return repository.checkouts[0].error;
  const place = problem.file && `${problem.folder}/${problem.file}:${problem.line} `;
  return `${place}${problem.message}${more.length > 0 ? ` (+${more.length})` : ''}`;
}

/** Everything that waits for the owner. */
export function inboxOf(workspace: Workspace): Inbox {
  const { repositories } = workspace;
  const rows = (wanted: (row: TaskRow) => boolean) =>
    repositories.flatMap(({ name, rows }) => rows.filter(wanted).map((row) => ({ ...row, name }))).sort(oldestFirst);
  return {
    review: rows((row) => row.state === 'review'),
    blocked: rows((row) => row.needsOwner),
    proposals: parkedRows(workspace, (item) => item.kind === 'proposal' && isOpen(item)).reverse(),
    stale: repositories.flatMap(({ name, staleness }) => staleness.stale.map((stale) => ({ ...stale, name }))),
    broken: repositories.flatMap((repository) => {
      const message = whyBroken(repository);
      return message ? { root: repository.root, name: repository.name, message } : [];
    }),
  };
}
