import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { replaceFile } from '../fs/durable';
import { usualLineEnd } from '../text/lines';
import { type LockOptions, withLock } from '../fs/lock';
import { assertWithinLimit, readText } from '../fs/read';
import { explainWriteFailure } from '../fs/errors';
import { Refusal, refusal } from '../text/refusal';
import { type Fields, marksAfter, whyAgentMayNot } from './authority';
import { cleanTitle, earlierOf, type Item, type Note, type Origin, titleOf, type Wording } from './item';
import { ITEM_BYTES, type ItemFile, type ParkedStore } from './store';
import { ChangedMeanwhile, retryIfChanged } from '../fs/retry';
import { message } from '../text/message';

export type NewItem = Pick<Item, 'title' | 'kind' | 'origin' | 'project' | 'sessionId' | 'source'> & Partial<Item>;
export interface ItemChange extends Fields, Pick<Item, 'beforeScan' | 'ownerDecided'> {
  /** To add. Unless one says otherwise, it is written now, by whoever makes the change. */
  notes?: (Pick<Note, 'text'> & Partial<Note>)[];
}

export interface SavedFile {
  before: string;
  after: string;
}

function titleFields(given: string): Pick<Item, 'title' | 'fullTitle'> {
  const title = cleanTitle(given);
  return { title, fullTitle: title === given ? undefined : given };
}

/** The words that a change would otherwise lose. */
function replacedBy({ title, body }: Fields, item: Item, at: string): Wording[] {
  const lost: Wording[] = [];
  if (title !== undefined && item.fullTitle && item.fullTitle !== titleOf(item)) {
    lost.push({ title: item.fullTitle, at });
  }
  if (title !== undefined && title !== titleOf(item)) lost.push({ title: titleOf(item), at });
  if (body !== undefined && item.body && body !== item.body) lost.push({ body: item.body, at });
  return lost;
}

/** Changes items under the lock. Each is saved at once, so a change that is run again must find its own work done. */
export class ItemWriter {
  constructor(
    readonly store: ParkedStore,
    readonly now: number,
    private readonly assertHeld: () => void,
    /** By file name. It includes what earlier attempts at the same change saved. */
    readonly saved: Map<string, SavedFile>,
  ) {}

  #fileOf(item: Item): ItemFile {
    const usual = this.store.files.get(`${item.id}.json`);
    const file = usual?.item === item ? usual : [...this.store.files.values()].find((each) => each.item === item);
    if (!file) throw new ChangedMeanwhile(message('parked.changed', { id: item.id }));
    return file;
  }

  /** The original plugin takes no lock. */
  #assertUnchanged(name: string, text: string | undefined): void {
    this.assertHeld();
    if (readText(this.store.pathOf(name), ITEM_BYTES) === text) return;
    this.store.readFile(name, true);
    throw new ChangedMeanwhile(message('parked.keeps-changing', { name }));
  }

  #save(name: string, before: string | undefined, item: Item): Item {
    const [, start = '', end = ''] = /^(\s*)[^]*\}(\s*)$/.exec(before ?? '') ?? [];
    const text = start + JSON.stringify(item, null, 2).replaceAll('\n', usualLineEnd(before ?? '')) + end;
    assertWithinLimit(name, Buffer.byteLength(text), ITEM_BYTES);
    this.#replace(name, before, text);
    const first = this.saved.get(name);
    if (before !== undefined) {
      this.saved.set(name, { before: first?.after === before ? first.before : before, after: text });
    }
    return this.store.files.get(name)?.item ?? item;
  }

  #replace(name: string, before: string | undefined, text: string): void {
    replaceFile(this.store.pathOf(name), text, { beforeRename: () => this.#assertUnchanged(name, before) });
    this.store.readFile(name, true);
  }

  create({ title, body = '', kind, origin, status = 'open', project, sessionId, source, ...ours }: NewItem): Item {
    const at = new Date(this.now).toISOString();
    const id = `${at.slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}-${randomBytes(2).toString('hex')}`;
    const item = { id, title: cleanTitle(title), body, kind, origin, status, project, sessionId, source };
    return this.#save(`${id}.json`, undefined, {
      ...item,
      createdAt: at,
      updatedAt: at,
      notes: [],
      ...titleFields(title),
      ...ours,
    });
  }

  /** Every change to an item passes here, so this is where an agent is kept from the owner's decisions. */
  update(item: Item, change: ItemChange, by: Origin): Item {
    const { name, text } = this.#fileOf(item);
    const objection = by === 'agent' ? whyAgentMayNot(item, change) : undefined;
    if (objection) throw new Refusal(objection);
    const at = new Date(this.now).toISOString();
    const { title, body = item.body, kind = item.kind, status = item.status, notes = [] } = change;
    const replaced = replacedBy(change, item, at);
    return this.#save(name, text, {
      ...item,
      body,
      kind,
      status,
      updatedAt: at,
      notes: [...item.notes, ...notes.map((note) => ({ by: note.by ?? by, text: note.text, at: note.at ?? at }))],
      ...(title !== undefined && titleFields(title)),
      ...(body !== item.body && { bodyBy: by === item.origin ? undefined : by }),
      ...(replaced.length > 0 && { earlier: [...earlierOf(item), ...replaced] }),
      ...marksAfter(item, change, by, at),
      ...(change.ownerDecided && { ownerDecided: true }),
      // A decision made after the scan's replaces it, and leaves nothing to undo.
      beforeScan: change.beforeScan ?? (change.kind || change.status ? undefined : item.beforeScan),
    });
  }

  /** Puts back the exact text that a change replaced, unless any of its files has changed since. */
  restore(files: Map<string, SavedFile>): void {
    for (const [name, { after }] of files) {
      if (readText(this.store.pathOf(name), ITEM_BYTES) !== after) throw refusal('parked.item-changed-since');
    }
    for (const [name, { before, after }] of [...files].reverse()) this.#replace(name, after, before);
  }

  delete(item: Item): void {
    const { name, text } = this.#fileOf(item);
    this.#assertUnchanged(name, text);
    rmSync(this.store.pathOf(name));
    this.store.readFile(name, true);
  }
}

/** The one way to change items. `change` must read what it needs from the store itself. */
export async function changeItems<T>(
  store: ParkedStore,
  options: LockOptions & { now: () => number },
  change: (writer: ItemWriter) => Promise<T>,
): Promise<T> {
  try {
    mkdirSync(store.folder, { recursive: true });
    return await withLock(
      join(dirname(store.folder), 'ledgerbar.lock'),
      (lock) => {
        const saved = new Map<string, SavedFile>();
        return retryIfChanged(() => change(new ItemWriter(store, options.now(), lock.assertHeld, saved)));
      },
      options,
    );
  } catch (error) {
    throw explainWriteFailure(error, store.folder);
  }
}
