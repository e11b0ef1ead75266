import { openTaskLedger, type TaskAddress } from '../../ledger/find';
import { reviewedTask } from '../../review/changes/task';
import type { Context } from '../define';

export async function openReviewed(input: TaskAddress & { slug: string }, context: Context) {
  const ledger = await openTaskLedger(input, context);
  return reviewedTask(context.taskCache?.open(ledger) ?? ledger, input.slug, context);
}
