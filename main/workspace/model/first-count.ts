import { ledgerIn } from '../../ledger/locate';
import { isSlug } from '../../ledger/slug';
import { worktreesOf } from '../../git/checkout';
import { listRecent, type RepoRecord } from '../../repos/recent';
import { Repository } from './repository';

async function reviewsIn(record: RepoRecord): Promise<number> {
  if (worktreesOf(record.root).roots.length === 0) {
    const ledger = ledgerIn(record.root);
    const listed = ledger?.rows('index').filter(({ slug, state }) => state === 'review' && isSlug(slug)) ?? [];
    return listed.filter(({ slug }) => ledger?.head(slug)?.state === 'review').length;
  }
  // Only the task files say which checkout's copy of a task counts.
  const repository = new Repository(record);
  await repository.read({ changed: 'everything', depth: 'settled' });
  return repository.summary().counts.review;
}

/** The tray's count of the reviews that the indexes list, for the moment until every task file has been read. */
export async function firstCount(home: string): Promise<number> {
  const counts = await Promise.all(listRecent(home).map((record) => reviewsIn(record).catch(() => 0)));
  return counts.reduce((sum, count) => sum + count, 0);
}
