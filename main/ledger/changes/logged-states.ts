import { parseEvent } from '../format/log-event';
import type { Ledger } from '../ledger';
import type { State } from '../states';

/** The states that the log says a task entered, newest first. An earlier task with the same slug is left out. */
export function loggedStates(ledger: Ledger, slug: string): State[] {
  const states: State[] = [];
  for (const { text } of ledger.log().mentioning(slug)) {
    const event = parseEvent(text);
    if (!('slug' in event) || event.slug !== slug) continue;
    if ('state' in event) states.push(event.state);
    if (event.kind === 'added' || event.kind === 'removed') break;
  }
  return states;
}
