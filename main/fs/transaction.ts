import { randomUUID } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { syncFolder, writeSynced } from './durable';
import { CHANGE_PREFIX, type Intent, INTENT_FILE, SEAL_FILE, sealOf } from './intent';
import { openWithoutFollowing } from './read';
import { reasonOf, Refusal, refusal, unlessFailed } from '../text/refusal';
import { currentBytes, StagedChange, type Store } from './staged-change';
import { message } from '../text/message';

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

/** The writer was paused for so long that another took its lock. That one has finished the change, or undone it. */
export class Overtaken extends Refusal {
  constructor(readonly changeId: string) {
    super(message('files.overtaken'));
  }
}

const APPEND = constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT;
/** Enough for a task, and too little to slow a write down by recording a long index twice. */
const RECORDED_TEXT_BYTES = 32 * 1024;

function isUnchanged(store: Store, { path, before }: FileChange): boolean {
  const now = currentBytes(store, path);
  return now && before ? now.equals(before) : now === before;
}

/** Returns false, having written nothing, if the file is no longer `offset` bytes long. */
export function appendTo(store: Store, { path, offset, text }: Append): boolean {
  const file = store.resolve(path);
  const descriptor = openWithoutFollowing(file, APPEND);
  try {
    store.lock.assertHeld();
    if (fstatSync(descriptor).size !== offset) return false;
    try {
      writeFileSync(descriptor, text);
      fsyncSync(descriptor);
      if (offset === 0) syncFolder(dirname(file));
    } catch (error) {
      ftruncateSync(descriptor, offset);
      throw error;
    }
    return true;
  } finally {
    closeSync(descriptor);
  }
}

/** Writes everything that the next writer needs to finish or undo the change, and touches none of the store's files. */
function prepare(store: Store, id: string, staged: StagedChange, changes: FileChange[], append?: Append): void {
  const entries = append?.offset === 0 ? [...changes, append] : changes;
  for (const folder of new Set(entries.map(({ path }) => dirname(store.resolve(path))))) {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  }
  mkdirSync(staged.folder);
  writeFileSync(join(staged.folder, SEAL_FILE), '', { flag: 'wx' });
  // Deletions come last, so that text which moves is never in neither place.
  const ordered = changes.toSorted((a, b) => Number(a.after === undefined) - Number(b.after === undefined));
  const steps = ordered.map(({ path, before, after }) => ({
    ...staged.stage(path, before, after),
    text: before && after && after.length <= RECORDED_TEXT_BYTES ? after.toString() : undefined,
  }));
  const intent: Intent = { origin: { id, seal: sealOf(staged.folder) ?? '', head: store.head() }, steps, append };
  store.lock.assertHeld();
  writeSynced(join(store.workFolder, INTENT_FILE), JSON.stringify(intent));
  if (steps.length > 0) syncFolder(staged.folder);
  syncFolder(store.workFolder);
}

function undo(staged: StagedChange): void {
  try {
    staged.rollBack({ isSameHead: true });
    staged.discard();
  } catch (error) {
    throw refusal('files.stopped-half-way', { cause: reasonOf(error) });
  }
}

function carryOut(store: Store, id: string, changes: FileChange[], append?: Append): boolean {
  const staged = new StagedChange(store, join(store.workFolder, CHANGE_PREFIX + id));
  let isMade = false;
  try {
    prepare(store, id, staged, changes, append);
    if (!changes.every((change) => isUnchanged(store, change))) return false;
    staged.apply();
    // The log comes last, so that it never tells of a change that the files do not hold.
    isMade = !append || appendTo(store, append);
  } finally {
    store.lock.assertHeld();
    if (!isMade) undo(staged);
  }
  // The change stands whether or not this works, and the next writer clears what is left.
  if (isMade) unlessFailed(() => staged.discard());
  return isMade;
}

/**
 * Changes several files, all or nothing. Returns false, with nothing changed, if another program wrote one of them
 * after it was read.
 */
export function commit(store: Store, changes: FileChange[], append?: Append): boolean {
  const id = randomUUID();
  try {
    return carryOut(store, id, changes, append);
  } catch (error) {
    throw store.lock.isHeld() ? error : new Overtaken(id);
  }
}
