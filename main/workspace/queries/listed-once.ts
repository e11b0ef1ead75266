import type { MessageRow } from '../model/messages';
import type { LandingRow } from './unlanded';

/** While the request to land some work has not reached its agent, that message stands for it in the Inbox. */
export function withoutUndelivered(unlanded: LandingRow[], messages: MessageRow[]): LandingRow[] {
  const stuck = messages.filter(({ state, kind }) => state === 'undelivered' && kind === 'accept');
  return unlanded.filter(
    (row) => !row.asked || !stuck.some(({ root, slug }) => root === row.root && slug === row.slug),
  );
}
