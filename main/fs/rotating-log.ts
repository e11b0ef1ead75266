import { appendFileSync, renameSync, statSync } from 'node:fs';

/** Appends a line. A file that has outgrown `maxBytes` first becomes `<file>.1`, in place of the one before. */
export function appendRotating(file: string, line: string, maxBytes: number, mode?: number): void {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > maxBytes) renameSync(file, `${file}.1`);
  appendFileSync(file, `${line}\n`, { mode });
}
