import { openTaskLedger, type TaskAddress } from '../../ledger/find';
import { reviewedTask } from '../../review/changes/task';
import type { Context } from '../define';

export async function openReviewed(input: TaskAddress & { slug: string }, context: Context) {
  return reviewedTask(await openTaskLedger(input, context), input.slug, context);
}
