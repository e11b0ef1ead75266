import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { limits } from './limits';
import { namesIn, readBytes } from './read';
import { unlessFailed } from '../text/refusal';

const step = z.object({
  path: z.string(),
  /** Digests of the file before and after; null where it does not exist. */
  before: z.nullable(z.string()),
  after: z.nullable(z.string()),
  /** The stamp of the staged file, which tells it from one with the same text that git put there. */
  stamp: z.optional(z.string()),
  /** The new text of a small file, to tell whether a later edit was made on top of it. */
  text: z.optional(z.string()),
});

const append = z.object({ path: z.string(), offset: z.number(), text: z.string() });

const intentSchema = z.object({
  /** Missing in what version 0.1.0 wrote. */
  origin: z.optional(z.object({ id: z.string(), seal: z.string(), head: z.string() })),
  steps: z.array(step),
  append: z.optional(append),
});

/** What a writer is about to do, recorded so that the next one can finish or undo it after a crash. */
export type Intent = z.infer<typeof intentSchema>;
export type Step = z.infer<typeof step>;

export const INTENT_FILE = 'intent.json';
export const LOCK_FOLDER = 'lock';
/** Starts the name of the folder that holds one change's new and old files. */
export const CHANGE_PREFIX = 'change-';
export const SEAL_FILE = 'seal';

/** Undefined also for a record that a crash cut short, and for anything else that bears the name. */
export function readIntent(workFolder: string): Intent | undefined {
  return unlessFailed(() => {
    const bytes = readBytes(join(workFolder, INTENT_FILE), limits.indexBytes);
    return bytes && intentSchema.parse(JSON.parse(bytes.toString()));
  });
}

/**
 * The inode and change time of an empty file made for one change. The system sets both and no program can, so a clone,
 * a copy or an unpacked archive never has the seal that its intent records.
 */
export function sealOf(changeFolder: string): string | undefined {
  const stats = lstatSync(join(changeFolder, SEAL_FILE), { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino}:${stats.ctimeNs}`;
}

/** The folder of the change that an intent describes, if the intent was written in this very work folder. */
export function provenFolder(workFolder: string, { origin }: Intent): string | undefined {
  if (!origin) return undefined;
  return namesIn(workFolder)
    .filter((name) => name.startsWith(CHANGE_PREFIX + origin.id))
    .map((name) => join(workFolder, name))
    .find((folder) => lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && sealOf(folder) === origin.seal);
}
