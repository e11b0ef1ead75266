import { randomUUID } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { modeOf, removeAll, renameOver, writeSynced } from './durable';
import { CHANGE_PREFIX, type Intent, INTENT_FILE, provenFolder, readIntent } from './intent';
import { Refusal, refusal, unlessRefused } from '../text/refusal';
import { currentBytes, digestOrNull, StagedChange, type Store } from './staged-change';
import { type Append, appendTo } from './transaction';

/** Starts the name of an empty file that tells a paused writer that its change was finished for it. */
const MADE_PREFIX = 'made-';
const KEEP_MADE_MS = 30 * 24 * 3_600_000;

/** Version 0.1.0 kept its staged files loose in the work folder. */
const isStaged = (name: string) => name.startsWith(CHANGE_PREFIX) || name.endsWith('.staged');

export const wasMade = ({ workFolder }: Store, changeId: string): boolean =>
  existsSync(join(workFolder, MADE_PREFIX + changeId));

function markMade({ workFolder }: Store, changeId: string): void {
  for (const name of readdirSync(workFolder).filter((each) => each.startsWith(MADE_PREFIX))) {
    const path = join(workFolder, name);
    const isOutdated = name === MADE_PREFIX + changeId || Date.now() - lstatSync(path).ctimeMs > KEEP_MADE_MS;
    if (isOutdated) removeAll(path);
  }
  writeFileSync(join(workFolder, MADE_PREFIX + changeId), '', { flag: 'wx' });
}

/** Keeps the text of a change that is not made. Returns the name of its folder. */
function setAside({ workFolder, lock }: Store): string {
  const name = `set-aside-${randomUUID()}`;
  lock.assertHeld();
  mkdirSync(join(workFolder, name));
  // The intent goes last, because staged files without one are deleted.
  for (const each of [...readdirSync(workFolder).filter(isStaged), INTENT_FILE]) {
    renameOver(join(workFolder, each), join(workFolder, name, each));
  }
  return name;
}

function withoutTornEnd(log: Buffer, { offset, text }: Append): Buffer {
  const whole = Buffer.from(text);
  const end = log.subarray(offset);
  const isTorn = end.length < whole.length && whole.subarray(0, end.length).equals(end);
  return isTorn ? log.subarray(0, offset) : log;
}

/**
 * Replaces the log by a copy with no half-written entry, and returns that. A writer that is only paused may have the
 * log open, and what it appends on waking then goes to the old file.
 */
function renewLog(store: Store, staged: StagedChange, append: Append): Buffer {
  const log = currentBytes(store, append.path);
  if (!log) return Buffer.alloc(0);
  const renewed = withoutTornEnd(log, append);
  const copy = join(staged.folder, randomUUID());
  writeSynced(copy, renewed, modeOf(store.resolve(append.path)));
  if (!currentBytes(store, append.path)?.equals(log)) throw logChanged(store, append);
  renameOver(copy, store.resolve(append.path));
  return renewed;
}

function logChanged(store: Store, { path }: Append): Refusal {
  return refusal('files.being-written', { path: store.resolve(path) });
}

/** Returns whether the change is now made. If not, it is undone. */
function finishOrUndo(store: Store, staged: StagedChange, { origin, append }: Intent): boolean {
  const log = append ? renewLog(store, staged, append) : Buffer.alloc(0);
  if (staged.isApplied && (!append || log.includes(append.text.trim()))) return true;

  const isSameHead = origin?.head === store.head();
  if (!isSameHead || !staged.canFinish) {
    staged.rollBack({ isSameHead });
    return false;
  }
  staged.apply();
  if (!append) return true;
  const needsLineEnd = log.length !== append.offset && log.length > 0 && log.at(-1) !== 0x0a;
  const text = needsLineEnd ? `\n${append.text}` : append.text;
  mkdirSync(dirname(store.resolve(append.path)), { recursive: true });
  if (!appendTo(store, { path: append.path, offset: log.length, text })) throw logChanged(store, append);
  return true;
}

/** Version 0.1.0 wrote the log first, so a crash could leave an entry for a change that the files do not hold. */
function falseLogText(store: Store, { origin, steps, append }: Intent): string | undefined {
  if (origin || !append) return undefined;
  return unlessRefused(() => {
    const isLogged = currentBytes(store, append.path)?.includes(append.text.trim());
    const isMade = steps.every(({ path, after }) => digestOrNull(currentBytes(store, path)) === after);
    return isLogged && !isMade ? append.text : undefined;
  });
}

export interface FalseClaim {
  /** Entries in the log that tell of a change which was not made whole. */
  logText: string;
  /** The folder, within the work folder, that holds the change's text. */
  keptIn: string;
}

/** Finishes or undoes the change that an interrupted writer left, if there is one. Call it on taking the lock. */
export function recover(store: Store): FalseClaim | undefined {
  const { workFolder, lock } = store;
  const names = readdirSync(workFolder);
  if (!names.includes(INTENT_FILE)) {
    for (const name of names.filter(isStaged)) {
      lock.assertHeld();
      removeAll(join(workFolder, name));
    }
    return undefined;
  }

  const intent = readIntent(workFolder);
  const folder = intent && provenFolder(workFolder, intent);
  if (!intent?.origin || !folder) {
    // It may have come with the repository, so nothing that it says is acted on.
    const logText = intent && falseLogText(store, intent);
    const keptIn = setAside(store);
    return logText ? { logText, keptIn } : undefined;
  }

  // Its writer may only be paused, and must not find its files on waking.
  const staged = new StagedChange(
    store,
    join(workFolder, `${CHANGE_PREFIX}${intent.origin.id}.${randomUUID()}`),
    intent.steps,
  );
  lock.assertHeld();
  renameOver(folder, staged.folder);
  if (finishOrUndo(store, staged, intent)) {
    markMade(store, intent.origin.id);
    staged.discard();
  } else {
    setAside(store);
  }
  return undefined;
}
