import { slugify } from 'transliteration';
import { taskPath } from './layout';
import type { Ledger } from './ledger';
import { isWindowsDevice } from '../fs/paths';

const MAX_CHARACTERS = 48;

/** A free slug for a title. Chinese becomes pinyin. */
export function freeSlug(title: string, isTaken: (slug: string) => boolean): string {
  const words = slugify(title.replace(/['’]/g, ''), { allowedChars: 'a-zA-Z0-9' }).split('-').filter(Boolean);
  const fitting = words.filter((_, index) => words.slice(0, index + 1).join('-').length <= MAX_CHARACTERS);
  const name = fitting.join('-') || words[0]?.slice(0, MAX_CHARACTERS) || 'task';
  const base = isWindowsDevice(name) ? `${name}-task` : name;
  for (let count = 1; ; count++) {
    const slug = count === 1 ? base : `${base}-${count}`;
    if (!isTaken(slug)) return slug;
  }
}

export function deriveSlug(ledger: Ledger, title: string): string {
  return freeSlug(title, (slug) => ledger.has(taskPath(slug)) || ledger.has(taskPath(slug, 'archived')));
}
