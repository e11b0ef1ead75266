import { existsSync, linkSync, lstatSync, mkdirSync, rmdirSync, rmSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { retryWhileBusy } from './busy';
import { digest } from './digest';
import { modeOf, renameOver, syncFolder, writeSynced } from './durable';
import { INTENT_FILE, type Step } from './intent';
import { limits } from './limits';
import { splitLines } from '../text/lines';
import type { Lock } from './lock';
import { namesIn, readBytes } from './read';
import { ignoring, MISSING } from './errors';

export interface Store {
  /** Holds the intent and the staged files. It must be on the same disk as the files. */
  workFolder: string;
  /** Turns a stored path into a real one, and throws for any that is not the store's to write. */
  resolve: (path: string) => string;
  /** Names the branch and commit that the files are checked out at. */
  head: () => string;
  lock: Lock;
}

export const currentBytes = (store: Store, path: string): Buffer | undefined =>
  readBytes(store.resolve(path), limits.logBytes);

export const digestOrNull = (content: Buffer | undefined): string | null =>
  content === undefined ? null : digest(content);

/** A rename keeps it; writing the file again does not. */
function stampOf(path: string): string | undefined {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino}:${stats.mtimeNs}`;
}

/** A second name costs no writing and no space. Some file systems, and files of other users, allow none. */
function keepCopy(path: string, copy: string, content: Buffer): void {
  try {
    linkSync(path, copy);
  } catch {
    writeSynced(copy, content, modeOf(path));
  }
}

/** Whether `current` has every line that a change added, and none that it took out. */
function carriesChange(before: string, after: string, current: string): boolean {
  const oldLines = new Set(splitLines(before));
  const newLines = new Set(splitLines(after));
  const lines = new Set(splitLines(current));
  return (
    [...newLines].every((line) => oldLines.has(line) || lines.has(line)) &&
    [...oldLines].every((line) => newLines.has(line) || !lines.has(line))
  );
}

/**
 * The files of one change, new and old, in a folder of its own. Every step is a rename into or out of that folder, so a
 * writer that wakes after losing the lock can do nothing once its successor has moved the folder.
 */
export class StagedChange {
  constructor(
    private readonly store: Store,
    readonly folder: string,
    readonly steps: Step[] = [],
  ) {}

  #file(step: Step, version: 'new' | 'old' | 'undone'): string {
    return join(this.folder, `${encodeURIComponent(step.path)}.${version}`);
  }

  stage(path: string, before: Buffer | undefined, after: Buffer | undefined): Step {
    const step: Step = { path, before: digestOrNull(before), after: digestOrNull(after) };
    const target = this.store.resolve(path);
    this.store.lock.assertHeld();
    if (after) {
      writeSynced(this.#file(step, 'new'), after, modeOf(target));
      step.stamp = stampOf(this.#file(step, 'new'));
      if (before) keepCopy(target, this.#file(step, 'old'), before);
    }
    this.steps.push(step);
    return step;
  }

  #wasApplied(step: Step): boolean {
    return step.after === null ? existsSync(this.#file(step, 'old')) : !existsSync(this.#file(step, 'new'));
  }

  /** Whether the file is still the very one that the step put there. */
  #isUntouched(step: Step): boolean {
    const isSameFile = step.stamp !== undefined && stampOf(this.store.resolve(step.path)) === step.stamp;
    return isSameFile && digestOrNull(currentBytes(this.store, step.path)) === step.after;
  }

  /** An applied step holds through an edit made on top of it, but not through one that takes it back. */
  #holds(step: Step): boolean {
    const current = currentBytes(this.store, step.path);
    if (!this.#wasApplied(step)) return digestOrNull(current) === step.before;
    if (digestOrNull(current) === step.after) return true;
    if (!current || step.after === null) return false;
    if (step.before === null) return true;
    const before = readBytes(this.#file(step, 'old'), limits.logBytes);
    if (!before || step.text === undefined) return false;
    return carriesChange(before.toString(), step.text, current.toString());
  }

  get isApplied(): boolean {
    return this.steps.every((step) => this.#wasApplied(step));
  }

  get canFinish(): boolean {
    return this.steps.every((step) => this.#holds(step));
  }

  #move(from: string, to: string): void {
    this.store.lock.assertHeld();
    renameOver(from, to);
  }

  #syncFolders(): void {
    const folders = new Set(this.steps.map(({ path }) => dirname(this.store.resolve(path))));
    for (const folder of folders) if (existsSync(folder)) syncFolder(folder);
  }

  /** Applies the steps that are still to do. */
  apply(): void {
    for (const step of this.steps.filter((each) => !this.#wasApplied(each))) {
      const target = this.store.resolve(step.path);
      // Git removes a folder that it leaves empty.
      if (step.before === null) mkdirSync(dirname(target), { recursive: true });
      if (step.after === null) this.#move(target, this.#file(step, 'old'));
      else this.#move(this.#file(step, 'new'), target);
    }
    this.#syncFolders();
  }

  /** Puts the old files back, except where somebody has written since. The new ones return to the change's folder. */
  rollBack({ isSameHead }: { isSameHead: boolean }): void {
    const untouched = this.steps.filter((step) => this.#isUntouched(step));
    // On a branch with no trace of the change, a missing file is that branch's own doing.
    const deletions = isSameHead || untouched.length > 0 ? this.steps.filter((step) => step.after === null) : [];
    for (const step of deletions) {
      const target = this.store.resolve(step.path);
      if (!this.#wasApplied(step) || stampOf(target) !== undefined) continue;
      mkdirSync(dirname(target), { recursive: true });
      this.#move(this.#file(step, 'old'), target);
    }
    for (const step of untouched) {
      const target = this.store.resolve(step.path);
      const undone = this.#file(step, 'undone');
      if (step.before === null) {
        this.#move(target, undone);
        continue;
      }
      if (!existsSync(undone)) keepCopy(target, undone, currentBytes(this.store, step.path) ?? Buffer.alloc(0));
      this.#move(this.#file(step, 'old'), target);
    }
    this.#syncFolders();
  }

  /** The intent goes first: without it, the folder means nothing. */
  discard(): void {
    this.store.lock.assertHeld();
    retryWhileBusy(() => rmSync(join(this.store.workFolder, INTENT_FILE), { force: true }));
    // Every write comes here, and a recursive rmSync is several times slower.
    for (const name of namesIn(this.folder)) retryWhileBusy(() => unlinkSync(join(this.folder, name)));
    retryWhileBusy(() => ignoring(MISSING, () => rmdirSync(this.folder)));
  }
}
