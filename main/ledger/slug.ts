import { limits } from '../files/limits';
import { Refusal } from '../files/refusal';

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** What may become a file name. The original plugin also allows a leading hyphen, so such tasks stay reachable. */
export function isSlug(text: string): boolean {
  return text.length <= 240 && /^[a-z0-9-]+$/.test(text);
}

export function assertSlug(text: string): void {
  if (!isSlug(text)) {
    throw new Refusal('invalid', `"${text.slice(0, 80)}" is not a slug. Use only a-z, 0-9 and hyphens.`);
  }
}

export function assertNewSlug(text: string): void {
  assertSlug(text);
  if (text.startsWith('-')) throw new Refusal('invalid', `A slug cannot start with a hyphen: "${text}".`);
  if (WINDOWS_DEVICE.test(text)) throw new Refusal('invalid', `"${text}" cannot be a file name on Windows.`);
  if (text.length > limits.slugCharacters) {
    throw new Refusal('invalid', `A slug has at most ${limits.slugCharacters} characters.`);
  }
}

/** By code unit, so that every locale writes the same index. */
export function compareSlugs(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
