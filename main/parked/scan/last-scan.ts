import { join } from 'node:path';
import * as z from 'zod/mini';
import { readJson, updateJson } from '../../fs/json';
import { isKnownMessage, type Message, message } from '../../text/message';

const schema = z.object({
  at: z.number(),
  added: z.number(),
  settled: z.number(),
  /** Why it failed, in English. Version 0.1.0 stored only this. */
  error: z.optional(z.string()),
  /** Dropped if it is not one of this version's messages. */
  reason: z.catch(z.optional(z.custom<Message>(isKnownMessage)), undefined),
});
export type LastScan = z.infer<typeof schema>;

export const LAST_SCAN_FILE = 'last-scan.json';
const fileIn = (home: string) => join(home, LAST_SCAN_FILE);

export function readLastScan(home: string): LastScan | undefined {
  const scan = readJson(fileIn(home), schema);
  if (!scan?.error || scan.reason) return scan;
  return { ...scan, reason: message('unexpected', { detail: scan.error }) };
}

export const saveLastScan = (home: string, scan: LastScan): Promise<LastScan> =>
  updateJson(fileIn(home), schema, () => scan);
