// The owner's answer to a permission prompt, on its way from the app to the hook that waits for it.
import { linkSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { here, isRunning, ownerRecord, parseOwner } from '../../fs/lock-owner';
import { peekSmallFile } from '../../fs/read';
import { sessionFile } from '../sessions/journal';
import type { Wait } from './wait';

const OWNER_ONLY = { mode: 0o600 };

export type Answer = 'allow' | 'deny';

const appFile = (home: string) => join(home, 'running-app.json');

/** Tells hooks that somebody could answer them. Returns the way to take that back. */
export function announceApp(home: string): () => void {
  writeFileSync(appFile(home), ownerRecord(''), OWNER_ONLY);
  return () => rmSync(appFile(home), { force: true });
}

export function isAppRunning(home: string): boolean {
  const app = parseOwner(peekSmallFile(appFile(home))?.toString() ?? '');
  return app?.boot === here().boot && app.pidNamespace === here().pidNamespace && isRunning(app.pid);
}

export const canBeAnswered = ({ hookPid }: Wait): boolean => isRunning(hookPid);

const answerFile = (home: string, id: string, request: string) => sessionFile(home, id, `${request}.answer`);

/** A link appears whole, and fails if the request has an answer already. */
export function leaveAnswer(home: string, id: string, request: string, answer: Answer): void {
  const file = answerFile(home, id, request);
  const temporary = `${file}.${process.pid}.tmp`;
  writeFileSync(temporary, answer, OWNER_ONLY);
  try {
    linkSync(temporary, file);
  } finally {
    rmSync(temporary);
  }
}

export function readAnswer(home: string, id: string, request: string): Answer | undefined {
  const answer = peekSmallFile(answerFile(home, id, request))?.toString();
  return answer === 'allow' || answer === 'deny' ? answer : undefined;
}

export function removeAnswer(home: string, id: string, request: string): void {
  rmSync(answerFile(home, id, request), { force: true });
}
