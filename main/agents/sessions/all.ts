import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from '../../fs/lock-owner';
import { ignoring, MISSING } from '../../fs/errors';
import { DAY_MS, HOUR_MS } from '../../text/format';
import { readSession, sessionsFolder } from './journal';
import type { Session } from './session';

/** A host that is killed reports no end of its session, so silence ends a session too. */
const SESSION_LIFE_MS = 12 * HOUR_MS;
/** A plan outlives its session, which may be resumed. */
const KEPT_MS = 30 * DAY_MS;

export function isLive({ status, at, pid }: Session, now: number): boolean {
  return status !== 'ended' && now - at < SESSION_LIFE_MS && (pid === undefined || isRunning(pid));
}

function sessionFiles(home: string): { name: string; path: string; modifiedAt: number }[] {
  return (ignoring(MISSING, () => readdirSync(sessionsFolder(home))) ?? []).map((name) => {
    const path = join(sessionsFolder(home), name);
    return { name, path, modifiedAt: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
  });
}

/** The sessions heard from lately, including those that have ended. */
export function recentSessions(home: string, now: number): Session[] {
  return sessionFiles(home)
    .filter(({ name, modifiedAt }) => name.endsWith('.jsonl') && now - modifiedAt < SESSION_LIFE_MS)
    .map(({ path }) => readSession(path));
}

export function liveSessions(home: string, now: number): Session[] {
  return recentSessions(home, now).filter((session) => isLive(session, now));
}

/** Returns the files that are left. */
export function deleteExpired(home: string, now: number): ReturnType<typeof sessionFiles> {
  const files = sessionFiles(home);
  const lastUsed = new Map<string, number>();
  const idOf = (name: string) => name.split('.', 1).join('');
  for (const { name, modifiedAt } of files) {
    lastUsed.set(idOf(name), Math.max(modifiedAt, lastUsed.get(idOf(name)) ?? 0));
  }
  const isExpired = ({ name }: { name: string }) =>
    now - (lastUsed.get(idOf(name)) ?? 0) > (name.endsWith('.prompt') ? SESSION_LIFE_MS : KEPT_MS);
  for (const { path } of files.filter(isExpired)) rmSync(path, { recursive: true, force: true });
  return files.filter((file) => !isExpired(file));
}
