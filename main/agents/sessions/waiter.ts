// A waiter is a process that a host keeps in the background, and whose exit wakes the session. The newest one counts.
import { replaceFile } from '../../fs/durable';
import { isRunning } from '../../fs/lock-owner';
import { readBytes } from '../../fs/read';
import { makeSessionsFolder, sessionFile } from './journal';

export const waiterPid = (home: string, id: string): number =>
  Number(readBytes(sessionFile(home, id, 'waiter'), 100)?.toString());

export const hasWaiter = (home: string, id: string): boolean => isRunning(waiterPid(home, id) || undefined);

export function recordWaiter(home: string, id: string, pid: number): void {
  makeSessionsFolder(home);
  replaceFile(sessionFile(home, id, 'waiter'), String(pid), { mode: 0o600 });
}
