import { Query } from '../../text/query';
import { noteFailure } from '../../text/refusal';
import { ledgerIn } from '../../ledger/locate';
import { repositoryRoot, worktreesOf } from '../../git/checkout';
import { listRecent } from '../../repos/recent';
import { type Searched, searchLedgers } from '../../workspace/queries/search';
import { openLedger } from '../../ledger/find';
import type { Context, Handlers } from '../define';
import type { searchOperations } from './contract';
import { searchParkedAndMemory } from './parked-and-memory';
import { inEnglish, type Message } from '../../text/message';

function ledgersOf(repo: string, unreadable: Message[]): Searched[] {
  const roots = [repo, ...worktreesOf(repo).roots];
  const ledgers = roots.flatMap((root) => noteFailure(unreadable, () => ledgerIn(root)) ?? []);
  return ledgers.map((ledger) => ({ ledger, repo, siblings: ledgers.filter((other) => other !== ledger) }));
}

async function search(input: { text: string; root?: string; all?: boolean; limit?: number }, context: Context) {
  const { limit = 50 } = input;
  const query = new Query(input.text);
  const unreadable: Message[] = [];
  const ledger = input.all ? undefined : await openLedger(input.root, context);
  const searched = ledger
    ? [{ ledger, repo: repositoryRoot(ledger.root), siblings: [] }]
    : listRecent(context.home).flatMap(({ root }) => ledgersOf(root, unreadable));
  const hits = await searchLedgers(searched, query, limit, unreadable);
  if (hits.length <= limit) hits.push(...(await searchParkedAndMemory(query, ledger?.root, context, unreadable)));
  return {
    hits: hits.slice(0, limit),
    hasMore: hits.length > limit,
    unreadable: unreadable.map(inEnglish),
    reasons: unreadable,
  };
}

export const handlers: Handlers<typeof searchOperations> = { search };
