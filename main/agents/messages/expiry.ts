// Apart from the store, which every hook loads, because this reads ledgers and so brings in their parsers.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn } from '../../fs/read';
import { DAY_MS } from '../../text/format';
import { liveSession } from '../sessions/all';
import { type Routed, routeMessages } from './routing';
import { isNeedless, standingOf } from './state';
import { deliveredMarkers, type Marker, messagesFolder, openMarkers, removeMessage, withTexts } from './store';

const KEPT_MS = 7 * DAY_MS;

function isListed(routed: Routed, home: string, now: number): boolean {
  const session = routed.recipient === undefined ? undefined : liveSession(home, routed.recipient, now);
  return !isNeedless(routed.message.kind, standingOf(routed, session, now));
}

/**
 * Removes the old messages that were delivered or are no longer listed, and texts that a crash left without a marker.
 * An undelivered message that the owner can see stays.
 */
export function deleteExpiredMessages(home: string, now: number): void {
  const open = openMarkers(home);
  const delivered = deliveredMarkers(home);
  const isOld = ({ since }: Marker) => now - since > KEPT_MS;
  for (const marker of delivered.filter(isOld)) removeMessage(home, marker);
  // A staged message may yet be sent, when the next writer finishes its change to the ledger.
  const old = withTexts(home, open.filter(isOld)).filter(({ marker }) => marker.phase !== 'staged');
  for (const stored of old) {
    const [routed] = routeMessages([stored], home, now);
    if (!routed || !isListed(routed, home, now)) removeMessage(home, stored.marker);
  }
  const marked = new Set([...open, ...delivered].map(({ id }) => `${id}.json`));
  for (const name of namesIn(messagesFolder(home)).filter((each) => each.endsWith('.json') && !marked.has(each))) {
    const path = join(messagesFolder(home), name);
    const writtenAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? now;
    // A listing can miss a marker that is being renamed, so a second one has to agree.
    const isUnmarked = () => !openMarkers(home).some(({ id }) => name === `${id}.json`);
    if (now - writtenAt > KEPT_MS && isUnmarked()) rmSync(path, { force: true });
  }
}
