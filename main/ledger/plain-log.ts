import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { isUtf16 } from './format/log';
import { paths, sizeLimit } from './layout';
import type { Ledger } from './ledger';

const CHUNK_BYTES = 256 * 1024;

/**
 * Whether the log can be read and lacks a text. It goes through one small buffer, because taking in a large log whole
 * after each entry sets off a garbage collection that stalls the app.
 */
export function isLogFreeOf(ledger: Ledger, text: string): boolean {
  // This refuses a link, or anything else that is not a regular file.
  if (!ledger.bytes(paths.log, 1)) return true;
  const descriptor = openSync(ledger.resolve(paths.log), 'r');
  try {
    const { size } = fstatSync(descriptor);
    if (size > sizeLimit(paths.log)) return false;
    const buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES + text.length));
    for (let position = 0; position < size; position += CHUNK_BYTES) {
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, position));
      if (chunk.includes(text) || (position === 0 && isUtf16(chunk))) return false;
    }
    return true;
  } finally {
    closeSync(descriptor);
  }
}
