import { lstatSync } from 'node:fs';
import { join, sep } from 'node:path';
import { MEGABYTE } from '../files/limits';
import { forEachPaced } from '../files/pace';
import { namesIn, readText } from '../files/read';
import { errorMessage, ignoring, MISSING, Refusal } from '../files/refusal';
import { userHome } from '../settings/home';
import { type Item, parseItem } from './item';

export const ITEM_BYTES = 4 * MEGABYTE;

export interface ItemFile {
  name: string;
  signature: string;
  text?: string;
  item?: Item;
  /** Why it was skipped. */
  fault?: string;
}

/** The machine-wide list, in the todo-ledger plugin's folder. Reading again opens only the files that have changed. */
export class ParkedStore {
  readonly folder: string;
  readonly files = new Map<string, ItemFile>();
  /** Grows with each change. */
  revision = 0;

  constructor(env: NodeJS.ProcessEnv) {
    this.folder = join(userHome(env), '.claude', 'todo-ledger', 'items');
  }

  signatureOf(name: string): string {
    const stats = ignoring(MISSING, () => lstatSync(this.folder + sep + name, { throwIfNoEntry: false }));
    return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : '';
  }

  readFile(name: string, isForced = false): void {
    const signature = this.signatureOf(name);
    if (!isForced && signature === (this.files.get(name)?.signature ?? '')) return;
    this.revision++;
    try {
      const text = readText(this.folder + sep + name, ITEM_BYTES);
      if (text === undefined) this.files.delete(name);
      else this.files.set(name, { name, signature, text, item: parseItem(text) });
    } catch (error) {
      this.files.set(name, { name, signature, fault: errorMessage(error) });
    }
  }

  async read(changed?: string[]): Promise<void> {
    const present = () => namesIn(this.folder).filter((name) => name.endsWith('.json'));
    await forEachPaced(new Set(changed ?? [...present(), ...this.files.keys()]), (name) =>
      this.readFile(name, changed !== undefined),
    );
  }

  get items(): Item[] {
    return [...this.files.values()].flatMap(({ item }) => item ?? []);
  }

  get faults(): string[] {
    return [...this.files.values()].flatMap(({ name, fault }) => (fault ? `${name}: ${fault}` : []));
  }

  /** By its id, or a start of it that no other has. */
  async find(id: string): Promise<Item> {
    const usual = /^[\w-]+$/.test(id) ? `${id}.json` : undefined;
    if (usual) this.readFile(usual, true);
    const direct = this.files.get(usual ?? '')?.item;
    if (direct?.id === id) return direct;
    await this.read();
    const { items } = this;
    const [item, another] =
      [items.filter((each) => each.id === id), items.filter((each) => each.id.startsWith(id))].find(
        (found) => found.length > 0,
      ) ?? [];
    if (!item || another) throw new Refusal('not-found', `No single item matches id ${id}. list_items gives the ids.`);
    return item;
  }
}
