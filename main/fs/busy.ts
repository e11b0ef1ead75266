// On Windows a virus scanner, an indexer or another reader can hold a file for a moment, and then calls on it fail.
import { errorCode } from '../text/refusal';
import { pauseSync } from './pause';

const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640];

/** A file that is held, or is being deleted, also gives the codes of one that we may not use. */
const BUSY_CODES = ['EBUSY', 'EPERM', 'EACCES'];

function mayBeBusy(error: unknown, codes: string[]): boolean {
  const cause = error instanceof Error ? error.cause : undefined;
  return [error, cause].some((each) => codes.includes(errorCode(each) ?? ''));
}

/** Runs a file-system call, and on Windows repeats it for about a second while its file may be held. */
export function retryWhileBusy<T>(call: () => T, codes = BUSY_CODES, platform = process.platform): T {
  if (platform !== 'win32') return call();
  for (const pause of PAUSES_MS) {
    try {
      return call();
    } catch (error) {
      if (!mayBeBusy(error, codes)) throw error;
      pauseSync(pause);
    }
  }
  return call();
}
