import { replaceFile, syncFolder } from '../../fs/durable';
import type { OwnerMessage } from './message';
import {
  createMarker,
  isHeld,
  makeMessageFolders,
  type Marker,
  moveMarker,
  newMarker,
  outboxFolder,
  removeMessage,
  type Stored,
  textFile,
} from './store';

export type NewMessage = Omit<OwnerMessage, 'id'>;

function writeText(home: string, message: OwnerMessage): void {
  makeMessageFolders(home);
  replaceFile(textFile(home, message.id), JSON.stringify(message), { mode: 0o600 });
}

/** Stores a message's text. Nothing sees it until it has a marker. */
export function draftMessage(home: string, content: NewMessage): OwnerMessage {
  const message = { id: crypto.randomUUID(), ...content };
  writeText(home, message);
  return message;
}

/** The message is on the disk when this returns. One that is `staged` waits for its change to the ledger. */
export function sendMessage(home: string, content: NewMessage, phase: 'pending' | 'staged' = 'pending'): Stored {
  const message = draftMessage(home, content);
  const marker = newMarker(message.id, phase, message.at);
  createMarker(home, marker);
  syncFolder(outboxFolder(home));
  return { message, marker };
}

/** False if it is being delivered, or has been. */
export const withdrawMessage = (home: string, marker: Marker, now: number): boolean =>
  !isHeld(marker, now) && removeMessage(home, marker);

/** Addresses a message to another session. Undefined if it is being delivered, or has been. */
export function readdress(
  home: string,
  stored: Stored,
  to: Pick<OwnerMessage, 'session' | 'cannotWake'>,
  now: number,
): OwnerMessage | undefined {
  const claimed = isHeld(stored.marker, now) ? undefined : moveMarker(home, stored.marker, { phase: 'claimed' }, now);
  if (!claimed) return undefined;
  const message = { ...stored.message, ...to, handedAt: now };
  try {
    writeText(home, message);
  } finally {
    moveMarker(home, claimed, { phase: 'pending' }, now);
  }
  return message;
}
