import { join } from 'node:path';
import * as z from 'zod/mini';
import { limits } from './limits';
import { readBytes } from './read';

const step = z.object({
  path: z.string(),
  /** Digests of the file before and after; null where it does not exist. */
  before: z.nullable(z.string()),
  after: z.nullable(z.string()),
});

const intentSchema = z.object({
  steps: z.array(step),
  append: z.optional(z.object({ path: z.string(), offset: z.number(), text: z.string() })),
});

/** What a writer is about to do, recorded so that the next one can finish it after a crash. */
export type Intent = z.infer<typeof intentSchema>;
export type Step = z.infer<typeof step>;

export const INTENT_FILE = 'intent.json';

/** A record that does not parse was cut short by a crash, before any file was touched. */
export function readIntent(workFolder: string): Intent | undefined {
  const text = readBytes(join(workFolder, INTENT_FILE), limits.indexBytes)?.toString();
  if (text === undefined) return undefined;
  try {
    return intentSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
