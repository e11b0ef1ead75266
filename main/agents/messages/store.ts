// A message is two files: its text in `messages/<id>.json`, and an empty marker whose name is its state. Every change
// of state is one rename of the marker, so it needs no lock, and of two processes that try the same change one wins.
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '../../fs/digest';
import { ignoring, MISSING } from '../../fs/errors';
import { MEGABYTE } from '../../fs/limits';
import { here, isRunning } from '../../fs/lock-owner';
import { namesIn, readBytes } from '../../fs/read';
import { unlessFailed } from '../../text/refusal';
import type { OwnerMessage } from './message';

/** A process in a sandbox cannot be seen to have died, so what it holds for this long is taken as abandoned. */
export const HOLD_MS = 60_000;

export interface Marker {
  id: string;
  /** `staged` waits for its change to the ledger, and `claimed` for a reply to be written. */
  phase: 'staged' | 'pending' | 'claimed' | 'delivered';
  /** When it entered this phase. */
  since: number;
  /** How many characters of a long message have been given, and a fingerprint of the session that got them. */
  given: number;
  reader: string;
  /** The process that made the last change, and a fingerprint of the place where that number means it. */
  pid: number;
  place: string;
}

export interface Stored {
  message: OwnerMessage;
  marker: Marker;
}

const MARKER = /^([\w-]+)\.(staged|pending|claimed|delivered)\.(\d+)\.(\d+)\.(\w*)\.(\d+)\.(\w+)$/;

export const messagesFolder = (home: string): string => join(home, 'messages');
/** Holds a marker for each message that is not delivered. Watch it to hear of new ones. */
export const outboxFolder = (home: string): string => join(messagesFolder(home), 'outbox');
const deliveredFolder = (home: string) => join(messagesFolder(home), 'delivered');
export const textFile = (home: string, id: string): string => join(messagesFolder(home), `${id}.json`);
const thisPlace = () => fingerprint(JSON.stringify(here()));

export function makeMessageFolders(home: string): void {
  for (const folder of [outboxFolder(home), deliveredFolder(home)]) mkdirSync(folder, { recursive: true, mode: 0o700 });
}

export function markerFile(home: string, { id, phase, since, given, reader, pid, place }: Marker): string {
  const folder = phase === 'delivered' ? deliveredFolder(home) : outboxFolder(home);
  return join(folder, [id, phase, since, given, reader, pid, place].join('.'));
}

function markersIn(folder: string): Marker[] {
  return namesIn(folder).flatMap((name) => {
    const [, id, phase, since, given, reader = '', pid, place = ''] = MARKER.exec(name) ?? [];
    if (id === undefined) return [];
    const numbers = { since: Number(since), given: Number(given), pid: Number(pid) };
    return { id, phase: phase as Marker['phase'], reader, place, ...numbers };
  });
}

export const openMarkers = (home: string): Marker[] => markersIn(outboxFolder(home));
export const deliveredMarkers = (home: string): Marker[] => markersIn(deliveredFolder(home));

/** One directory listing, for the check at every tool call. */
export const hasOpenMessages = (home: string): boolean => namesIn(outboxFolder(home)).length > 0;

function readText(home: string, id: string): OwnerMessage | undefined {
  const read = () => JSON.parse(readBytes(textFile(home, id), 16 * MEGABYTE)?.toString() ?? '') as OwnerMessage | null;
  const message = unlessFailed(read);
  return typeof message?.text === 'string' ? message : undefined;
}

/** Oldest first. */
export function withTexts(home: string, markers: Marker[]): Stored[] {
  const stored = markers.flatMap((marker) => {
    const message = readText(home, marker.id);
    return message ? { message, marker } : [];
  });
  return stored.sort((a, b) => a.message.at - b.message.at);
}

export const readOpen = (home: string): Stored[] => withTexts(home, openMarkers(home));

/** Whether a living process is in the middle of sending or delivering it. */
export function isHeld({ phase, since, pid, place }: Marker, now: number): boolean {
  if (phase !== 'staged' && phase !== 'claimed') return false;
  return now - since < HOLD_MS && (place !== thisPlace() || isRunning(pid));
}

export function newMarker(id: string, phase: Marker['phase'], now: number): Marker {
  return { id, phase, since: Math.floor(now), given: 0, reader: '', pid: process.pid, place: thisPlace() };
}

type Move = Pick<Marker, 'phase'> & Partial<Pick<Marker, 'given' | 'reader'>>;

/** Undefined if another process changed the marker first. */
export function moveMarker(home: string, from: Marker, move: Move, now: number): Marker | undefined {
  const to = { ...newMarker(from.id, move.phase, now), given: from.given, reader: from.reader, ...move };
  return ignoring(MISSING, () => {
    renameSync(markerFile(home, from), markerFile(home, to));
    return to;
  });
}

export function createMarker(home: string, marker: Marker): void {
  writeFileSync(markerFile(home, marker), '', { mode: 0o600 });
}

/** False if another process changed the marker first. */
export function removeMessage(home: string, marker: Marker): boolean {
  const isRemoved = ignoring(MISSING, () => {
    rmSync(markerFile(home, marker));
    return true;
  });
  if (isRemoved) rmSync(textFile(home, marker.id), { force: true });
  return isRemoved ?? false;
}
