import { Query } from '../../text/query';
import { noteFailure } from '../../text/refusal';
import type { Ledger } from '../../ledger/ledger';
import { placesOf } from '../../ledger/places';
import { sharedLedgerIn } from '../../ledger/shared';
import { repositoryRoot } from '../../git/checkout';
import { namesAmong } from '../../repos/names';
import { listRecent } from '../../repos/recent';
import { type Searched, searchLedgers } from '../../workspace/queries/search';
import { openLedger } from '../../ledger/find';
import type { Context, Handlers } from '../define';
import type { searchOperations } from './contract';
import { searchParkedAndMemory } from './parked-and-memory';
import { inEnglish, type Message } from '../../text/message';

function ledgersOf(shared: Ledger | undefined): Searched[] {
  if (!shared) return [];
  const places = placesOf(shared);
  const repo = repositoryRoot(shared.root);
  return places.ledgers.map((ledger) => ({ ledger, repo, holds: (slug) => places.allOf(slug).includes(ledger) }));
}

async function search(input: { text: string; root?: string; all?: boolean; limit?: number }, context: Context) {
  const { limit = 50 } = input;
  const query = new Query(input.text);
  const unreadable: Message[] = [];
  const ledger = input.all ? undefined : await openLedger(input.root, context);
  const listed = listRecent(context.home).map(({ root }) => root);
  const searched = ledger
    ? ledgersOf(ledger)
    : listed.flatMap((root) => ledgersOf(noteFailure(unreadable, () => sharedLedgerIn(root))));
  const hits = await searchLedgers(searched, query, limit, unreadable);
  if (hits.length <= limit) hits.push(...(await searchParkedAndMemory(query, ledger?.root, context, unreadable)));
  const nameOf = namesAmong(listed, context.home);
  return {
    hits: hits.slice(0, limit).map((hit) => ({ ...hit, name: nameOf(hit.repo) })),
    hasMore: hits.length > limit,
    unreadable: unreadable.map(inEnglish),
    reasons: unreadable,
  };
}

export const handlers: Handlers<typeof searchOperations> = { search };
