// The `source` key, which says where an imported task came from.
import { oneLine } from '../../text/text';

export interface SourceAddress {
  /** From the root, with forward slashes. */
  path: string;
  /** Absent for a whole plan. */
  id?: string;
}

/** Quotes and backslashes would be escaped again by each of the original plugin's writes, and a last space trimmed. */
const FRAGILE = /[%"\\\p{Cc}\u2028\u2029]|^\s|\s$/gu;
const ENCODED = /(%[0-9A-F]{2})+/g;

const encode = (text: string) => text.replace(/\p{Surrogate}/gu, '\uFFFD').replace(FRAGILE, encodeURIComponent);

function decode(run: string): string {
  try {
    return decodeURIComponent(run);
  } catch {
    // A percent sign that was typed by hand.
    return run;
  }
}

/** `path`, or `path#id` for an item. */
export function sourceKey({ path, id }: SourceAddress): string {
  const file = encode(path).replaceAll('#', '%23');
  return id === undefined ? file : `${file}#${encode(id)}`;
}

export function parseSourceKey(key: string): SourceAddress {
  const [path = '', ...id] = key.split('#').map((part) => part.replace(ENCODED, decode));
  return id.length > 0 ? { path, id: id.join('#') } : { path };
}

/** For an agent or a terminal. Empty for a task that was not imported. */
export function sourceText(key: string | undefined): string {
  if (!key) return '';
  const { path, id } = parseSourceKey(key);
  return oneLine(id ? `${path}, item ${id}` : path);
}
