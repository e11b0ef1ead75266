import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from './digest';
import { modeOf, renameOver, syncFolder, writeSynced } from './durable';
import { type Intent, INTENT_FILE, readIntent, type Step } from './intent';
import { limits } from './limits';
import type { Lock } from './lock';
import { readBytes } from './read';
import { errorMessage, Refusal } from './refusal';

export interface Store {
  /** Holds the intent and the staged files. It must be on the same disk as the files. */
  workFolder: string;
  /** Turns a stored path into a real one, and throws for any that is not the store's to write. */
  resolve: (path: string) => string;
  lock: Lock;
}

export interface FileChange {
  path: string;
  /** The bytes that the change was worked out from; undefined for a new file. */
  before: Buffer | undefined;
  /** Undefined deletes the file. */
  after: Buffer | undefined;
}

export interface Append {
  path: string;
  /** The size of the file that the text was worked out from. */
  offset: number;
  text: string;
}

const APPEND = constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW;
const STAGED = '.staged';

const stagedFile = (store: Store, step: Step) => join(store.workFolder, digest(JSON.stringify(step)) + STAGED);
const currentBytes = (store: Store, path: string) => readBytes(store.resolve(path), limits.logBytes);
const digestOrNull = (content: Buffer | undefined) => (content === undefined ? null : digest(content));

function isUnchanged(store: Store, { path, before }: FileChange): boolean {
  const now = currentBytes(store, path);
  return now && before ? now.equals(before) : now === before;
}

function apply(store: Store, step: Step): void {
  store.lock.assertHeld();
  if (step.after === null) unlinkSync(store.resolve(step.path));
  else renameOver(stagedFile(store, step), store.resolve(step.path));
}

function foldersOf(store: Store, { steps, append }: Intent): Set<string> {
  const entries = append?.offset === 0 ? [...steps, append] : steps;
  return new Set(entries.map(({ path }) => dirname(store.resolve(path))));
}

/** The intent goes first: without it, staged files mean nothing. */
function clear(store: Store): void {
  store.lock.assertHeld();
  rmSync(join(store.workFolder, INTENT_FILE), { force: true });
  for (const name of readdirSync(store.workFolder)) {
    if (name.endsWith(STAGED)) rmSync(join(store.workFolder, name), { force: true });
  }
}

/** Returns false, having written nothing, if the file is no longer `offset` bytes long. */
function appendAt(path: string, offset: number, content: string | Buffer): boolean {
  const descriptor = openSync(path, APPEND);
  try {
    if (fstatSync(descriptor).size !== offset) return false;
    try {
      writeFileSync(descriptor, content);
    } catch (error) {
      ftruncateSync(descriptor, offset);
      throw error;
    }
    return true;
  } finally {
    closeSync(descriptor);
  }
}

/** Comes after the renames, to keep the moment between checking a file and replacing it short. */
function syncAll(store: Store, intent: Intent): void {
  for (const folder of foldersOf(store, intent)) syncFolder(folder);
  if (!intent.append) return;
  const descriptor = openSync(store.resolve(intent.append.path), APPEND);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Everything that a full or read-only disk can refuse. Returns false if another program changed a file. */
function prepare(store: Store, changes: FileChange[], intent: Intent): boolean {
  for (const folder of foldersOf(store, intent)) {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  }
  intent.steps.forEach((step, index) => {
    const text = changes[index]?.after;
    store.lock.assertHeld();
    if (text !== undefined) writeSynced(stagedFile(store, step), text, modeOf(store.resolve(step.path)));
  });
  writeSynced(join(store.workFolder, INTENT_FILE), JSON.stringify(intent));
  syncFolder(store.workFolder);
  store.lock.assertHeld();
  if (!changes.every((change) => isUnchanged(store, change))) return false;
  const { append } = intent;
  return !append || appendAt(store.resolve(append.path), append.offset, append.text);
}

/**
 * Changes several files, all or nothing. Returns false, with nothing changed, if another program wrote one of them
 * after it was read.
 */
export function commit(store: Store, changes: FileChange[], append?: Append): boolean {
  // Deletions come last, so that text which moves is never in neither place.
  const ordered = changes.toSorted((a, b) => Number(a.after === undefined) - Number(b.after === undefined));
  const steps = ordered.map(({ path, before, after }) => ({
    path,
    before: digestOrNull(before),
    after: digestOrNull(after),
  }));
  const intent = { steps, append };

  let isPrepared = false;
  try {
    isPrepared = prepare(store, ordered, intent);
  } finally {
    if (!isPrepared) clear(store);
  }
  if (!isPrepared) return false;

  try {
    for (const step of steps) apply(store, step);
    syncAll(store, intent);
  } catch (error) {
    const advice = 'The next write, or "ledgerbar doctor --fix", finishes it.';
    throw new Refusal('write-failed', `The change stopped half-way (${errorMessage(error)}). ${advice}`);
  }
  unlinkSync(join(store.workFolder, INTENT_FILE));
  return true;
}

/** What is still to be appended: nothing, the rest of a torn write, or all of it. */
function missingPart(file: Buffer, { offset, text }: Append): Buffer {
  const whole = Buffer.from(text);
  if (file.includes(text.trim())) return Buffer.alloc(0);
  const written = file.subarray(offset);
  if (file.length >= offset && whole.subarray(0, written.length).equals(written)) return whole.subarray(written.length);
  return file.length === 0 || file.at(-1) === 0x0a ? whole : Buffer.from(`\n${text}`);
}

function finish(store: Store, intent: Intent): void {
  const { steps, append } = intent;
  const found = steps.map((step) => digestOrNull(currentBytes(store, step.path)));
  const isDone = (step: Step, index: number) => found[index] === step.after;
  const canApply = (step: Step, index: number) =>
    found[index] === step.before && (step.after === null || existsSync(stagedFile(store, step)));
  const log = (append && currentBytes(store, append.path)) ?? Buffer.alloc(0);
  const missing = append ? missingPart(log, append) : Buffer.alloc(0);

  // If the files have moved on and no trace of the change is in them, it never happened.
  const hasBegun = steps.some(isDone) || (append && missing.length < Buffer.byteLength(append.text));
  if (!hasBegun && !steps.every(canApply)) return;

  if (append && missing.length > 0) appendAt(store.resolve(append.path), log.length, missing);
  // A file that somebody has changed since keeps their text, and then nothing is deleted either.
  const mayDelete = steps.every((step, index) => isDone(step, index) || canApply(step, index));
  steps.forEach((step, index) => {
    if (!isDone(step, index) && canApply(step, index) && (step.after !== null || mayDelete)) apply(store, step);
  });
  syncAll(store, intent);
}

/** Finishes the change that a crashed writer left, if there is one. Call it on taking the lock. */
export function recover(store: Store): void {
  const intent = readIntent(store.workFolder);
  if (intent) {
    for (const folder of foldersOf(store, intent)) mkdirSync(folder, { recursive: true });
    finish(store, intent);
  }
  clear(store);
}
