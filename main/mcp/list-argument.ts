import { hasBullet, withoutBullets } from '../text/bullets';
import { refusal, unlessFailed } from '../text/refusal';
import { normalise } from '../text/text';

/** A list of names in brackets, with no quotes. A path such as `[id]/page.tsx` has brackets of its own. */
const BRACKETED = /^\[([^[\]]*)\]$/;
const CHECKBOX = /^\[[ xX]\]\s/;
/** Lists of names and paths, which commas and line breaks can only separate. */
const LISTS_OF_NAMES = ['depends_on', 'dependsOn', 'files', 'clear'];

const unclear = (key: string) => refusal('mcp.unclear-list', { key });

const linesOf = (text: string) => text.split('\n').filter((line) => line.trim() !== '');

function namesIn(key: string, lines: string[]): string[] {
  const names = withoutBullets(lines).flatMap((line) => line.split(key === 'files' ? /,\s+|,$/ : ','));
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

  if (LISTS_OF_NAMES.includes(key)) return namesIn(key, linesOf(text.replace(BRACKETED, '$1')));
  const lines = linesOf(text);
  // Other lines could be items, or the rest of the line above.
  if (lines.length > 1 && !lines.every((line) => hasBullet(line) || CHECKBOX.test(line))) throw unclear(key);
  return withoutBullets(lines);
}

/** A checklist item that was sent as `{ text, done }`, as its line. Anything else is returned as it is. */
export function checklistLine(item: unknown): unknown {
  if (typeof item !== 'object' || item === null) return item;
  const { text, done, ...others } = item as Record<string, unknown>;
  if (typeof text !== 'string' || Object.keys(others).length > 0) return item;
  if (done === undefined || text.trim() === '') return text;
  return typeof done === 'boolean' ? `[${done ? 'x' : ' '}] ${text}` : item;
}
