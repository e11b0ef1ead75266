import { rmSync, statSync, writeFileSync } from 'node:fs';
import { ignoring } from '../fs/errors';
import type { OwnerMessage } from '../agents/messages/message';
import { pendingFor } from '../agents/messages/routing';
import { readSession, sessionFile } from '../agents/sessions/journal';
import { trueState } from './true-state';

/** A turn that was asked for this recently is about to start, and will carry every message that is waiting. */
const STARTING_MS = 5000;

/**
 * Takes the right to wake an idle session for its pending messages, and returns the way to give that back. A message
 * wakes a session once, so that one which cannot be delivered does not start turn after turn.
 */
export function claimWakeUp(home: string, id: string, now: number): (() => void) | undefined {
  const recordOf = (message: OwnerMessage) => sessionFile(home, id, `${message.id}-${message.handedAt ?? 0}.woken`);
  const records = pendingFor(home, id, now).map(recordOf);
  if (records.length === 0) return undefined;
  if (trueState(readSession(sessionFile(home, id, 'jsonl'), id)).status !== 'idle') return undefined;
  const isRecent = (record: string) => now - (statSync(record, { throwIfNoEntry: false })?.mtimeMs ?? 0) < STARTING_MS;
  if (records.some(isRecent)) return undefined;
  const claimed = records.filter(createOnce);
  if (claimed.length === 0) return undefined;
  return () => {
    for (const record of claimed) rmSync(record, { force: true });
  };
}

function createOnce(file: string): boolean {
  const isCreated = ignoring(['EEXIST'], () => {
    writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
    return true;
  });
  return isCreated ?? false;
}
