import { Query } from '../files/query';
import { ledgerIn } from '../ledger/locate';
import { repositoryRoot, worktreesOf } from '../repos/checkout';
import { listRecent } from '../repos/recent';
import { type Searched, searchLedgers } from '../workspace/search';
import type { Context } from './define';
import { openLedger } from './root';

function everyLedger(home: string): Searched[] {
  return listRecent(home).flatMap(({ root: repo }) =>
    [repo, ...worktreesOf(repo).roots].flatMap((root) => {
      try {
        const ledger = ledgerIn(root);
        return ledger ? { ledger, repo } : [];
      } catch {
        // The inbox reports a ledger that cannot be read.
        return [];
      }
    }),
  );
}

export async function search(input: { text: string; root?: string; all?: boolean; limit?: number }, context: Context) {
  const { limit = 50 } = input;
  const query = new Query(input.text);
  const ledger = input.all ? undefined : await openLedger(input.root, context);
  const searched = ledger ? [{ ledger, repo: repositoryRoot(ledger.root) }] : everyLedger(context.home);
  const hits = await searchLedgers(searched, query, limit);
  return { hits: hits.slice(0, limit), hasMore: hits.length > limit };
}
