import { namedSession } from '../agents/sessions/claimant';
import { SHELL_VARIABLES } from '../hosts/list';
import type { Draft } from '../ledger/draft';
import { parseBody } from '../ledger/format/task-body';
import { taskPath } from '../ledger/layout';
import { entryKey, saveAuthorship } from '../repos/authors';
import type { Context } from './define';

/** From what is already at hand: looking the session up would slow every note down. */
function callersHost(draft: Draft, slug: string, context: Context): string | undefined {
  const named = namedSession(context, SHELL_VARIABLES);
  const holder = draft.head(slug)?.holder;
  if (holder && (draft.submitted.has(slug) || holder.session === named?.session)) return holder.host;
  return context.server?.client ?? named?.host;
}

function addedEntries(draft: Draft, slug: string): string[] {
  const added = draft.noted.filter((each) => each === slug).length;
  if (added === 0) return [];
  const lines = draft.lines(taskPath(slug)) ?? draft.lines(taskPath(slug, 'archived')) ?? [];
  return parseBody(lines).progress.slice(-added).map(entryKey);
}

/** Keeps who made a change: every Progress entry, and the owner's own moves, which are no news to them. */
export function noteAuthors(draft: Draft, context: Context): void {
  const by = context.caller === 'agent' ? 'agent' : 'owner';
  const moved = by === 'owner' ? draft.events.flatMap((event) => ('state' in event ? event.slug : [])) : [];
  for (const slug of new Set([...draft.noted, ...moved])) {
    const host = by === 'agent' ? callersHost(draft, slug, context) : undefined;
    saveAuthorship(context.home, draft.root, { slug, at: draft.now, by, host, entries: addedEntries(draft, slug) });
  }
}
