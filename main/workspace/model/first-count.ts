import { worktreesOf } from '../../git/checkout';
import { parseRows } from '../../ledger/format/rows';
import { paths } from '../../ledger/layout';
import type { Ledger } from '../../ledger/ledger';
import { ledgerIn } from '../../ledger/locate';
import { isSlug } from '../../ledger/slug';
import { listRecent, type RepoRecord } from '../../repos/recent';
import { unlessFailed } from '../../text/refusal';

/** Opening more task files than this would delay the tray, so a larger count waits for the full reading to correct it. */
const MOST_CHECKED = 200;

function listedReviews(root: string): { ledger: Ledger; slug: string }[] {
  const ledger = ledgerIn(root);
  if (!ledger) return [];
  const mentions = ledger.text(paths.index)?.match(/^.{1,8}\[\s*review.*/gim) ?? [];
  return parseRows('index', mentions).rows.flatMap(({ slug }) => (isSlug(slug) ? { ledger, slug } : []));
}

/** Only the task files say which checkout's copy of a task counts. */
async function reviewsAcrossWorktrees(record: RepoRecord): Promise<number> {
  const { Repository } = await import('./repository');
  const repository = new Repository(record);
  await repository.read({ changed: 'everything', depth: 'settled' });
  return repository.summary().counts.review;
}

/** The tray's count of the reviews that the indexes list, for the moment until every task file has been read. */
export async function firstCount(home: string): Promise<number> {
  let total = 0;
  const listed = [];
  for (const record of listRecent(home)) {
    if (worktreesOf(record.root).roots.length > 0) total += await reviewsAcrossWorktrees(record).catch(() => 0);
    else listed.push(unlessFailed(() => listedReviews(record.root)) ?? []);
  }
  const reviews = listed.flat();
  if (reviews.length > MOST_CHECKED) return total + reviews.length;
  return total + reviews.filter(({ ledger, slug }) => ledger.head(slug)?.state === 'review').length;
}
