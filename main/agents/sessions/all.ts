import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { join, parse } from 'node:path';
import { here, isRunning } from '../../fs/lock-owner';
import { ignoring, MISSING } from '../../fs/errors';
import { DAY_MS, HOUR_MS } from '../../text/format';
import { unlessFailed } from '../../text/refusal';
import { readSession, sessionFile, sessionsFolder } from './journal';
import type { Session } from './session';

/** A host that is killed reports no end of its session, so silence ends a session too. */
const SESSION_LIFE_MS = 12 * HOUR_MS;
/** A plan outlives its session, which may be resumed. */
const KEPT_MS = 30 * DAY_MS;

/** A sandbox numbers its processes by itself, so from the other side of one a process cannot be seen to be gone. */
function hasProcessEnded({ pid, pidNamespace }: Session): boolean {
  if (pid === undefined || isRunning(pid)) return false;
  return pidNamespace === undefined || pidNamespace === here().pidNamespace;
}

/** Nothing shows that it has ended, though it may have been silent for days, as one that waits for a review is. */
export const mayBeOpen = (session: Session): boolean => session.status !== 'ended' && !hasProcessEnded(session);

/** A process id alone could by now be another program's, but a host removes a file named after it when it exits. */
function hasOwnStatusFile({ pid, statusFile }: Session): boolean {
  return statusFile !== undefined && parse(statusFile).name === String(pid) && existsSync(statusFile);
}

/** A session that waits for the owner has good reason to be silent. After a restart its process id means nothing. */
function isWaitingSinceThisBoot({ waits, pid, at }: Session): boolean {
  const bootedAt = Date.now() - uptime() * 1000;
  return waits.length > 0 && pid !== undefined && at > bootedAt;
}

export function isLive(session: Session, now: number): boolean {
  if (!mayBeOpen(session)) return false;
  return now - session.at < SESSION_LIFE_MS || hasOwnStatusFile(session) || isWaitingSinceThisBoot(session);
}

/** The session with this id, if it lives. One that cannot be read is not known to. */
export function liveSession(home: string, id: string, now: number): Session | undefined {
  const session = unlessFailed(() => readSession(sessionFile(home, id, 'jsonl'), id));
  return session && isLive(session, now) ? session : undefined;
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

/** The `most` sessions that were last heard from, however long ago, the latest first. */
export function latestSessions(home: string, most: number): Session[] {
  return sessionFiles(home)
    .filter(({ name }) => name.endsWith('.jsonl'))
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
    .slice(0, most)
    .flatMap(({ path }) => unlessFailed(() => readSession(path)) ?? []);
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
