import { dirname, join } from 'node:path';
import { limits } from '../../fs/limits';
import { isLink, readBytes } from '../../fs/read';
import { unlessRefused } from '../../text/refusal';
import { Log, type LogEntry, logCursorOf } from '../../ledger/format/log';

/** Enough for any turn's entries. The second size is for a log that ends in a long run of turn lines. */
const TAIL_BYTES = [2048, 128 * 1024];

/** A session remembers its ledger's folder, which may since have become a link that the owner does not trust. */
export async function mayRead(folder: string): Promise<boolean> {
  if (!isLink(folder)) return true;
  const { ledgerIn } = await import('../../ledger/locate');
  return unlessRefused(() => ledgerIn(dirname(folder)))?.folder === folder;
}

/** A log cursor names one write to a ledger. This gives that of the last write, and the entries after `since`. */
export function writesSince(folder: string, since?: string): { logCursor: string; entries: LogEntry[] } {
  if (isLink(join(folder, 'context'))) return { logCursor: '', entries: [] };
  let entries: LogEntry[] = [];
  for (const size of TAIL_BYTES) {
    const log = new Log(readBytes(join(folder, 'context', 'log.md'), limits.logBytes, size) ?? Buffer.alloc(0));
    const last = logCursorOf(log.slice(-1));
    if (last && last === (since ?? last)) return { logCursor: last, entries: [] };
    entries = log.slice();
    const seen = entries.findLastIndex((entry) => since !== '' && logCursorOf([entry]) === since);
    if (seen >= 0) return { logCursor: logCursorOf(entries), entries: entries.slice(seen + 1) };
    if (logCursorOf(entries)) break;
  }
  return { logCursor: logCursorOf(entries), entries: entries.filter(({ time }) => time >= (since ?? '').slice(0, 19)) };
}
