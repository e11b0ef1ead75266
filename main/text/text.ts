/**
 * Line breaks of every kind become `\n`, so that no reader of the files sees a line where another does not. Spaces at
 * the end of a line go, since git's whitespace check refuses them.
 */
export function normalise(text: string): string {
  const lines = text.split(/\r\n?|[\n\u2028\u2029]/).map((line) => line.trimEnd());
  return lines.join('\n').trim();
}

export function oneLine(text: string): string {
  if (!/[\n\r\u2028\u2029]/.test(text)) return text.trim();
  return normalise(text)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
}

/** At most `length` UTF-16 units, ellipsis included, and never half a surrogate pair. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, Math.max(0, length - 1)).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export const byteLength = (text: string): number => Buffer.byteLength(text);

/** The longest start of a text that fits in `bytes` of UTF-8, ending on a whole character. */
export function firstBytes(text: string, bytes: number): string {
  if (byteLength(text) <= bytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, bytes))).read);
}

/** Control characters could drive a terminal, and separators and direction marks could move the text around them. */
export const UNSAFE_CHARACTER = String.raw`[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]`;
