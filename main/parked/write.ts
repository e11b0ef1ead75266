import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { replaceFile } from '../files/durable';
import { usualLineEnd } from '../files/lines';
import { type LockOptions, withLock } from '../files/lock';
import { assertWithinLimit, readText } from '../files/read';
import { explainWriteFailure, Refusal } from '../files/refusal';
import { cleanTitle, type Item, type Origin } from './item';
import { ITEM_BYTES, type ItemFile, type ParkedStore } from './store';

const ATTEMPTS = 10;

export type NewItem = Pick<Item, 'title' | 'kind' | 'origin' | 'project' | 'sessionId' | 'source'> & Partial<Item>;
export type ItemChange = Partial<Omit<Item, 'id' | 'notes'>> & { note?: { by: Origin; text: string } };

/** Changes items under the lock. Each is saved at once, so a change that is run again must find its own work done. */
export class ItemWriter {
  constructor(
    readonly store: ParkedStore,
    readonly now: number,
    private readonly assertHeld: () => void,
  ) {}

  #fileOf(item: Item): ItemFile {
    const usual = this.store.files.get(`${item.id}.json`);
    const file = usual?.item === item ? usual : [...this.store.files.values()].find((each) => each.item === item);
    if (!file) throw new Refusal('changed', `${item.id} was changed by another program. Try again.`);
    return file;
  }

  /** The original plugin takes no lock. */
  #assertUnchanged(name: string, text: string | undefined): void {
    this.assertHeld();
    if (readText(join(this.store.folder, name), ITEM_BYTES) === text) return;
    this.store.readFile(name, true);
    throw new Refusal('changed', `${name} keeps being changed by another program. Try again.`);
  }

  #save(name: string, before: string | undefined, item: Item): Item {
    const [, start = '', end = ''] = /^(\s*)[^]*\}(\s*)$/.exec(before ?? '') ?? [];
    const text = start + JSON.stringify(item, null, 2).replaceAll('\n', usualLineEnd(before ?? '')) + end;
    assertWithinLimit(name, Buffer.byteLength(text), ITEM_BYTES);
    replaceFile(join(this.store.folder, name), text, { beforeRename: () => this.#assertUnchanged(name, before) });
    this.store.readFile(name, true);
    return this.store.files.get(name)?.item ?? item;
  }

  create({ title, body = '', kind, origin, status = 'open', project, sessionId, source, ...ours }: NewItem): Item {
    const at = new Date(this.now).toISOString();
    const id = `${at.slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}-${randomBytes(2).toString('hex')}`;
    const item = { id, title: cleanTitle(title), body, kind, origin, status, project, sessionId, source };
    return this.#save(`${id}.json`, undefined, { ...item, createdAt: at, updatedAt: at, notes: [], ...ours });
  }

  update(item: Item, { note, ...fields }: ItemChange): Item {
    const { name, text } = this.#fileOf(item);
    const at = new Date(this.now).toISOString();
    const notes = note ? [...item.notes, { ...note, at }] : item.notes;
    const title = fields.title === undefined ? item.title : cleanTitle(fields.title);
    // A decision made after the scan's replaces it, and leaves nothing to undo.
    const beforeScan = fields.beforeScan ?? (fields.status || fields.kind ? undefined : item.beforeScan);
    return this.#save(name, text, { ...item, ...fields, title, updatedAt: at, notes, beforeScan });
  }

  delete(item: Item): void {
    const { name, text } = this.#fileOf(item);
    this.#assertUnchanged(name, text);
    rmSync(join(this.store.folder, name));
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
      async (lock) => {
        for (let attempt = 1; ; attempt++) {
          try {
            return await change(new ItemWriter(store, options.now(), lock.assertHeld));
          } catch (error) {
            if (attempt === ATTEMPTS || !(error instanceof Refusal) || error.code !== 'changed') throw error;
          }
        }
      },
      options,
    );
  } catch (error) {
    throw explainWriteFailure(error, store.folder);
  }
}
