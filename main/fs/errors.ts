import { type Message, message } from '../text/message';
import { errorCode, reasonOf, type Refusal, refusal } from '../text/refusal';

/** The error codes for a path that is not there. */
export const MISSING = ['ENOENT', 'ENOTDIR'];

/** Runs a file-system call for which the given error codes are an answer rather than a failure. */
export function ignoring<T>(codes: readonly string[], call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (codes.includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}

/** `cause` is worded to follow the file's name. */
export const cannotRead = (path: string, cause: Message): Refusal => refusal('files.cannot-read', { path, cause });

/** Why a file could not be read, as words that follow its name. */
export function causeOf(error: unknown): Message {
  const reason = reasonOf(error);
  if (reason.id === 'files.cannot-read') return reason.params?.cause as Message;
  return message('files.will-not-open', { why: reason });
}

const writeFailures: Partial<Record<string, Message>> = {
  ENOSPC: message('files.disk-full'),
  EDQUOT: message('files.quota-used'),
  EFBIG: message('files.over-system-limit'),
  EROFS: message('files.disk-read-only'),
  EACCES: message('files.permission-denied'),
  EPERM: message('files.permission-denied'),
  EBUSY: message('files.busy'),
  EIO: message('files.disk-error'),
};

/** A refusal for the failures that a user can do something about. Any other error comes back as it is. */
export function explainWriteFailure(error: unknown, path: string): unknown {
  const cause = writeFailures[errorCode(error) ?? ''];
  return cause ? refusal('files.cannot-write', { path, cause }) : error;
}
