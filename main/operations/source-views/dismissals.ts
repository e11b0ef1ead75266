import { type DismissedWait, listRecent } from '../../repos/recent';
import type { Context } from '../define';
import { updateRepository } from '../repos/repo-list';

/** Nothing ends the dismissal of a plan that has been archived or deleted, so the oldest make way. */
const MOST_KEPT = 1000;

/** They are kept with the repository's record in Ledgerbar's home, which the app and the command both read. */
export async function changeDismissals(
  root: string,
  change: (before: DismissedWait[]) => DismissedWait[],
  context: Context,
): Promise<void> {
  const before = listRecent(context.home).find((record) => record.root === root)?.dismissedWaits ?? [];
  await updateRepository(root, { dismissedWaits: change(before).slice(-MOST_KEPT) }, context);
}
