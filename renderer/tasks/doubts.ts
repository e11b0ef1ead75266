// What makes Accept take a second step.
import type { TaskAddress, TaskDetail, TaskRow } from '../../main/desktop/panel-types';
import type { Check } from '../../main/review/types';
import { revealedLine } from '../../main/text/hidden-characters';
import { commentDrafts } from '../comments/drafts.svelte';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { taskKey } from '../state/route';

function doubts(task: TaskAddress, checks: Check[], unmet: string[]): string[] {
  const t = app.text.verdict;
  const failed = checks
    .filter(({ outcome }) => outcome === 'failed')
    .map(({ command }) => t.failedCheck(revealedLine(command)));
  const comments = commentDrafts.written(taskKey(task)).length;
  return [...failed, ...unmet, ...(comments > 0 ? [t.unsentComments(comments)] : [])];
}

export function doubtsOfTask(task: TaskDetail, checks: Check[]): string[] {
  const unmet = task.body.criteria.items.filter(({ done }) => !done).map(({ text }) => app.text.verdict.unmet(text));
  return doubts(task, checks, unmet);
}

export function doubtsOfRow(row: TaskRow): string[] {
  const { done, total } = row.criteria;
  const unmet = done < total ? [app.text.verdict.unmetCount(total - done, total)] : [];
  return doubts(row, row.round?.check ? [row.round.check] : [], unmet);
}

export async function agreesDespite(label: string, reasons: string[]): Promise<boolean> {
  return (await dialogs.open('accept', { label, doubts: reasons })) === 'done';
}
