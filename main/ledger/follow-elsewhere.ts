// A predecessor and its dependents may live in different checkouts, each with a lock of its own.
import { blockDependents } from './changes/review';
import { release } from './changes/state';
import { dependentsOf } from './dependencies';
import type { Draft } from './draft';
import type { LogEvent } from './format/log-event';
import type { Ledger } from './ledger';
import { placesOf } from './places';

export interface FollowUp {
  ledger: Ledger;
  change: (draft: Draft) => void;
}

function changeAfter(event: LogEvent): FollowUp['change'] | undefined {
  if (event.kind === 'completed') return (draft) => release(draft, dependentsOf(draft, event.slug, 'blocked'));
  if (event.kind === 'reopened' || event.kind === 'undone') return (draft) => blockDependents(draft, event.slug);
  return undefined;
}

/** What a change that closed or reopened a task leaves to do in the other places where its dependents live. */
export function followUps(made: Draft): FollowUp[] {
  return made.events.flatMap((event) => {
    const change = changeAfter(event);
    if (!change || !('slug' in event)) return [];
    const { slug = '' } = event;
    const others = placesOf(made).ledgers.filter(({ root }) => root !== made.root);
    return others.filter((ledger) => dependentsOf(ledger, slug).length > 0).map((ledger) => ({ ledger, change }));
  });
}
