import { Query } from '../../text/query';
import { noteFailure } from '../../text/refusal';
import type { Ledger } from '../../ledger/ledger';
import { placesOf } from '../../ledger/places';
import { sharedLedgerIn } from '../../ledger/shared';
import { repositoryRoot } from '../../git/checkout';
import { namesAmong } from '../../repos/names';
import { listRecent } from '../../repos/recent';
import { type Searched, searchLedgers } from '../../workspace/queries/search';
import { findLedger, openLedger } from '../../ledger/find';
import type { Context, Handlers } from '../define';
import type { searchOperations } from './contract';
import { searchSources } from './sources';
import { inEnglish, type Message } from '../../text/message';

function ledgersOf(shared: Ledger | undefined): Searched[] {
  if (!shared) return [];
  const places = placesOf(shared);
  const repo = repositoryRoot(shared.root);
  return places.ledgers.map((ledger) => ({ ledger, repo, holds: (slug) => places.allOf(slug).includes(ledger) }));
}

interface Scope {
  ledger?: Ledger;
  root: string;
  /** The root in the caller's own checkout, since each worktree has its own plans. */
  sourceRoot: string;
}

/** A repository that has only other tools' files can be searched too. */
async function scopeOf(named: string | undefined, context: Context): Promise<Scope> {
  if (!findLedger(named, context)) {
    const { nearestSources } = await import('../sources/handlers');
    const { root, found } = nearestSources(named, context);
    if (found.length > 0) return { root: repositoryRoot(root), sourceRoot: root };
  }
  const ledger = await openLedger(named, context);
  return { root: ledger.root, sourceRoot: ledger.askedFrom, ledger };
}

async function search(input: { text: string; root?: string; all?: boolean; limit?: number }, context: Context) {
  const { limit = 50 } = input;
  const query = new Query(input.text);
  const unreadable: Message[] = [];
  const scope = input.all ? undefined : await scopeOf(input.root, context);
  const listed = listRecent(context.home).map(({ root }) => root);
  const searched = scope
    ? ledgersOf(scope.ledger)
    : listed.flatMap((root) => ledgersOf(noteFailure(unreadable, () => sharedLedgerIn(root))));
  const inLedgers = await searchLedgers(searched, query, limit, unreadable);
  const tasks = inLedgers.filter(({ kind }) => kind !== 'log');
  const roots = scope ? [scope.sourceRoot] : listed;
  const inSources = await searchSources(roots, query, limit - tasks.length, unreadable);
  const hits = [...tasks, ...inSources, ...inLedgers.filter(({ kind }) => kind === 'log')];
  if (hits.length <= limit) {
    const { searchParkedAndMemory } = await import('./parked-and-memory');
    hits.push(...(await searchParkedAndMemory(query, scope?.root, context, unreadable)));
  }
  const nameOf = namesAmong(listed, context.home);
  return {
    hits: hits.slice(0, limit).map((hit) => ({ ...hit, name: nameOf(hit.repo) })),
    hasMore: hits.length > limit,
    unreadable: unreadable.map(inEnglish),
    reasons: unreadable,
  };
}

export const handlers: Handlers<typeof searchOperations> = { search };
