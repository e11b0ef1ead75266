import { mkdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { replaceFile } from '../../fs/durable';
import { isInside, upwardFrom } from '../../fs/paths';
import { explainWriteFailure } from '../../fs/errors';
import { reasonOf, refusal, unlessFailed } from '../../text/refusal';
import { readUserFile, writablePath } from '../../fs/user-file';

/** Undefined is no file. */
export interface FileChange {
  file: string;
  before: string | undefined;
  after: string | undefined;
}

/** Adds each folder that it makes to `madeFolders`, the outermost first. */
function replace({ file, before, after }: FileChange, madeFolders: string[]): void {
  function assertUnchanged(): void {
    if (readUserFile(file) !== before) throw refusal('hosts.changed-meanwhile', { file });
  }
  try {
    if (after === undefined) {
      assertUnchanged();
      rmSync(file);
      return;
    }
    const outermost = mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    if (outermost) {
      madeFolders.push(...[...upwardFrom(dirname(file))].filter((folder) => isInside(outermost, folder)).reverse());
    }
    replaceFile(writablePath(file), after, { mode: 0o600, beforeRename: assertUnchanged });
  } catch (error) {
    throw explainWriteFailure(error, file);
  }
}

/** Makes every change and then runs `finish`. If any of that fails, the files go back to what they were. */
export async function replaceAll(changes: FileChange[], finish: () => Promise<void>): Promise<void> {
  const made: FileChange[] = [];
  const madeFolders: string[] = [];
  try {
    for (const change of changes) {
      replace(change, madeFolders);
      made.push(change);
    }
    await finish();
  } catch (error) {
    const stuck: string[] = [];
    for (const { file, before, after } of made.reverse()) {
      try {
        replace({ file, before: after, after: before }, []);
      } catch {
        stuck.push(file);
      }
    }
    for (const folder of madeFolders.reverse()) unlessFailed(() => rmdirSync(folder));
    if (stuck.length === 0) throw error;
    throw refusal('hosts.not-put-back', { cause: reasonOf(error), files: stuck });
  }
}
