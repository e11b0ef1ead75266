import { Refusal, unlessFailed } from '../files/refusal';
import { normalise } from '../files/text';

const BULLET = /^(?:[-*+•]|\d{1,3}[.)])\s+/;
const CHECKBOX = /^\[[ xX]\]\s/;
/** Lists of names and paths, which commas and line breaks can only separate. */
const LISTS_OF_NAMES = ['depends_on', 'dependsOn', 'files', 'clear'];

function unclear(key: string): Refusal {
  return new Refusal('invalid', `${key}: it is unclear where each item ends. Give an array of strings`);
}

function namesIn(key: string, lines: string[]): string[] {
  const names = lines.flatMap((line) => line.replace(BULLET, '').split(key === 'files' ? /,\s+|,$/ : ','));
  // "a.ts,b.ts" could be two files or one.
  if (names.some((name) => name.includes(','))) throw unclear(key);
  return names.map((name) => name.trim());
}

/** The items of a list that a model sent as one string: as JSON, as Markdown, or as a single item. */
export function itemsIn(key: string, given: string): unknown[] {
  const text = normalise(given);
  const parsed = unlessFailed((): unknown => JSON.parse(text));
  if (Array.isArray(parsed)) return parsed;
  if (parsed === null) return [];
  if (/^\[\s*["'{]/.test(text)) throw unclear(key);

  const lines = text.split('\n').filter((line) => line.trim() !== '');
  if (LISTS_OF_NAMES.includes(key)) return namesIn(key, lines);
  // Other lines could be items, or the rest of the line above.
  if (lines.length > 1 && !lines.every((line) => BULLET.test(line) || CHECKBOX.test(line))) throw unclear(key);
  return lines.map((line) => line.replace(BULLET, ''));
}
