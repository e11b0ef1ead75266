import type { TaskAddress, TaskRow } from '../../main/desktop/panel-types';
import { byPriority } from '../../main/ledger/priority';
import { inboxOrder } from '../../main/workspace/model/row-list';
import { app } from '../state/app.svelte';
import { nav } from '../state/nav.svelte';
import { taskKey } from '../state/route';
import { ledgers, waiting } from '../state/rows.svelte';

/** Only the inbox and a repository's tasks list anything to decide on. */
function rowsOnScreen(): TaskRow[] {
  if (nav.viewName === 'inbox') {
    return app.state.repos.flatMap(({ root }) => waiting.get(root)?.tasks ?? []).sort(inboxOrder);
  }
  return nav.viewName === 'tasks' && nav.repo ? (ledgers.get(nav.repo.root)?.tasks ?? []).toSorted(byPriority) : [];
}

/** The task on screen that awaits a decision after this one. Ask before deciding, which takes this one off the list. */
export function nextToDecide(task: TaskAddress): TaskAddress | undefined {
  const rows = rowsOnScreen();
  const reviews = rows.filter((row) => row.state === 'review');
  const questions = rows.filter((row) => row.needsOwner);
  const queue = nav.viewName === 'inbox' ? [...questions, ...reviews] : [...reviews, ...questions];
  const key = taskKey(task);
  const index = queue.findIndex((row) => taskKey(row) === key);
  return index < 0 ? undefined : (queue[index + 1] ?? queue[index - 1]);
}
