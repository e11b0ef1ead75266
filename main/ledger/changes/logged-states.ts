import type { Ledger } from '../ledger';
import { oneOf, type State, STATES } from '../states';

const EVENT = /^todo_(add|status|dependency|remove) (\S+) (?:\[|→ |—)(\w*)/;

/** The states that the log says a task entered, newest first. An earlier task with the same slug is left out. */
export function loggedStates(ledger: Ledger, slug: string): State[] {
  const states: State[] = [];
  // The log is searched as bytes, so each run of other characters in the slug is left open until the entry is decoded.
  const mention = new RegExp(`todo_\\w+ ${slug.replace(/[^\w-]+/g, '.+?')} `);
  for (const { text } of ledger.log().matching(mention)) {
    const [, name, subject, entered] = EVENT.exec(text) ?? [];
    if (subject !== slug) continue;
    if (name === 'remove') break;
    const state = oneOf(STATES, entered);
    if (state) states.push(state);
    if (name === 'add') break;
  }
  return states;
}
