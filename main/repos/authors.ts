// A ledger's files do not say who wrote an entry or moved a task, and give an entry only its day. Ledgerbar's home keeps
// both for the latest writes that were made on this machine. It holds none of their text.
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fingerprint } from '../fs/digest';
import { readText } from '../fs/read';
import { appendRotating } from '../fs/rotating-log';
import { unlessFailed } from '../text/refusal';

const FILE_BYTES = 512 * 1024;

/** One write to one task. */
export interface Authorship {
  slug: string;
  at: number;
  by: 'owner' | 'agent';
  /** A host's id, or the name that an MCP client gave for itself. */
  host?: string;
  /** The Progress entries that it added, each by `entryKey`. */
  entries: string[];
}

export const entryKey = ({ day, text }: { day: string | undefined; text: string }): string =>
  fingerprint(`${day ?? ''} ${text}`);

const fileOf = (home: string, root: string) => join(home, 'authors', `${fingerprint(root)}.jsonl`);

export function saveAuthorship(home: string, root: string, authorship: Authorship): void {
  const file = fileOf(home, root);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  appendRotating(file, JSON.stringify(authorship), FILE_BYTES, 0o600);
}

/** Reads a ledger's record once, and gives the writes to any of its tasks, oldest first. */
export function readAuthorships(home: string, root: string): (slug: string) => Authorship[] {
  const file = fileOf(home, root);
  const lines = [`${file}.1`, file].flatMap(
    (path) => unlessFailed(() => readText(path, 2 * FILE_BYTES))?.split('\n') ?? [],
  );
  return (slug) => {
    const field = `"slug":${JSON.stringify(slug)}`;
    const own = lines.filter((line) => line.includes(field));
    // A crash can leave half a line.
    return own.flatMap((line) => unlessFailed(() => JSON.parse(line) as Authorship) ?? []);
  };
}

export function deleteAuthorships(home: string, root: string): void {
  const file = fileOf(home, root);
  for (const path of [`${file}.1`, file]) rmSync(path, { force: true });
}
