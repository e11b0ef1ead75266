import type { Ledger } from '../ledger';
import { oneOf, type State, STATES } from '../states';

/** The states that the log says a task entered, newest first. An earlier task with the same slug is left out. */
export function loggedStates(ledger: Ledger, slug: string): State[] {
  const event = new RegExp(`^todo_(add|status|dependency|remove) ${slug} (?:\\[|→ |—)(\\w*)`);
  const states: State[] = [];
  for (const { text } of ledger.log().matching(new RegExp(`todo_\\w+ ${slug} `))) {
    const [, name, entered] = event.exec(text) ?? [];
    if (name === 'remove') break;
    const state = oneOf(STATES, entered);
    if (state) states.push(state);
    if (name === 'add') break;
  }
  return states;
}
