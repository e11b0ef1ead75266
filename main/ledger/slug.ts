import { limits } from '../fs/limits';
import { isWindowsDevice } from '../fs/paths';
import { type Refusal, refusal } from '../text/refusal';

/** What the original plugin accepts, and so all that Ledgerbar gives a new task or puts in the index. */
export const isPortableSlug = (text: string): boolean => /^[a-z0-9-]+$/.test(text);

/** What may name a task's file. People also write files such as `JIRA-123.md` and `fix_login.md` by hand. */
export function isSlug(text: string): boolean {
  return text.length <= 240 && (isPortableSlug(text) || /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*$/u.test(text));
}

function notASlug(text: string): Refusal {
  return refusal('slug.malformed', { text: text.slice(0, 80) });
}

export function assertSlug(text: string): void {
  if (!isSlug(text)) throw notASlug(text);
}

export function assertNewSlug(text: string): void {
  if (!isPortableSlug(text)) throw notASlug(text);
  if (text.startsWith('-')) throw refusal('slug.leading-hyphen', { slug: text });
  if (isWindowsDevice(text)) throw refusal('slug.device-name', { slug: text });
  if (text.length > limits.slugCharacters) {
    throw refusal('slug.too-long', { limit: limits.slugCharacters });
  }
}

/** By code unit, so that every locale writes the same index. */
export function compareSlugs(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
