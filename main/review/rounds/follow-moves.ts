import { checkoutOf } from '../../git/checkout';
import type { Draft } from '../../ledger/draft';
import { Ledger } from '../../ledger/ledger';
import type { TaskCache } from '../../ledger/task-cache';
import { TaskStore } from './task-store';

interface Surroundings {
  home: string;
  now: () => number;
  taskCache?: TaskCache;
}

async function followMove(draft: Draft, slug: string, surroundings: Surroundings): Promise<void> {
  // Reading changes takes libraries that no other write needs.
  const [{ reviewedTask }, { pinRound, recordStart }] = await Promise.all([import('../changes/task'), import('./pin')]);
  const ledger = surroundings.taskCache?.open(draft) ?? new Ledger(draft.root, draft.name);
  const reviewed = reviewedTask(ledger, slug, surroundings);
  if (!reviewed) return;
  // The hooks' records are compared with the time of the move itself.
  if (draft.started.has(slug) && !reviewed.kept.start()) await recordStart({ ...reviewed, now: draft.now });
  if (draft.submitted.has(slug)) await pinRound(reviewed);
}

/** Brings the store up to date with a change to the ledger that has been made. */
export async function followMoves(draft: Draft, surroundings: Surroundings): Promise<void> {
  const checkout = checkoutOf(draft.root);
  if (!checkout) return;
  const storeOf = (slug: string) => new TaskStore(surroundings.home, checkout, draft.root, slug);
  for (const event of draft.events) {
    if (event.kind === 'added' || event.kind === 'removed') storeOf(event.slug).forget();
    if (event.kind === 'undone' || event.kind === 'reopened') storeOf(event.slug).keep('open', draft.now);
    if (event.kind === 'moved' && event.state !== 'review') storeOf(event.slug).remove('pinned');
    if (event.kind === 'completed' || event.kind === 'dropped') {
      storeOf(event.slug).keep('closed', draft.now);
      storeOf(event.slug).removeExpired(draft.now);
    }
  }
  for (const slug of new Set([...draft.started, ...draft.submitted])) await followMove(draft, slug, surroundings);
}
