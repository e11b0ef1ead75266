import { join, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MEGABYTE } from '../fs/limits';
import { forEachPaced } from '../fs/pace';
import { namesIn, peekSmallFile, readText } from '../fs/read';
import { reasonOf, refusal, unlessFailed } from '../text/refusal';
import { userHome } from '../settings/home';
import { type Item, parseItem } from './item';
import { signatureOf } from '../fs/signature';
import { type Message, message } from '../text/message';
import { sampleUserHome } from '../repos/sample';

export const ITEM_BYTES = 4 * MEGABYTE;

export interface ItemFile {
  name: string;
  signature: string;
  text?: string;
  item?: Item;
  /** Names the file, and why it was skipped. */
  fault?: Message;
}

const itemsFolder = (user: string) => join(user, '.claude', 'todo-ledger', 'items');
const faultOf = (name: string, cause: Message) => message('parked.file-fault', { name, cause });

/** The machine-wide list, in the todo-ledger plugin's folder. Reading again opens only the files that have changed. */
export class ParkedStore {
  readonly folder: string;
  readonly files = new Map<string, ItemFile>();
  /** Grows with each change. */
  revision = 0;
  readonly #sampleFolder: string | undefined;
  #sampleNames: string[] = [];

  /** Given Ledgerbar's `home`, it also holds the sample's items, which are kept apart from the real ones. */
  constructor(env: NodeJS.ProcessEnv, home?: string) {
    this.folder = itemsFolder(userHome(env));
    this.#sampleFolder = home && itemsFolder(sampleUserHome(home));
  }

  pathOf(name: string): string {
    const sampleFolder = this.#sampleNames.includes(name) ? this.#sampleFolder : undefined;
    return (sampleFolder ?? this.folder) + sep + name;
  }

  #listSample(): void {
    if (this.#sampleFolder) this.#sampleNames = namesIn(this.#sampleFolder);
  }

  signatureOf(name: string): string {
    return signatureOf(this.pathOf(name)) ?? '';
  }

  readFile(name: string, isForced = false): void {
    // A file that cannot even be looked at is read all the same, which gives the reason.
    const signature = unlessFailed(() => this.signatureOf(name)) ?? 'unknown';
    const known = this.files.get(name);
    if (!isForced && signature === (known?.signature ?? '')) return;
    try {
      const path = this.pathOf(name);
      const text = peekSmallFile(path)?.toString() ?? readText(path, ITEM_BYTES);
      if (text === undefined) this.files.delete(name);
      else this.files.set(name, { name, signature, text, item: parseItem(text) });
    } catch (error) {
      this.files.set(name, { name, signature, fault: faultOf(name, reasonOf(error)) });
    }
    // The panel asks again at each revision, so finding the same text must not count as one.
    const read = this.files.get(name);
    if (read?.text !== known?.text || !isDeepStrictEqual(read?.fault, known?.fault)) this.revision++;
  }

  async read(changed?: string[]): Promise<void> {
    this.#listSample();
    const present = () => [...namesIn(this.folder), ...this.#sampleNames].filter((name) => name.endsWith('.json'));
    await forEachPaced(new Set(changed ?? [...present(), ...this.files.keys()]), (name) =>
      this.readFile(name, changed !== undefined),
    );
  }

  /** The file that stands for each id. A copy under another name, as a sync conflict leaves, does not. */
  #filesById(): Map<string, ItemFile> {
    const byId = new Map<string, ItemFile>();
    for (const file of this.files.values()) {
      const id = file.item?.id;
      if (id !== undefined && (!byId.has(id) || file.name === `${id}.json`)) byId.set(id, file);
    }
    return byId;
  }

  get items(): Item[] {
    return [...this.#filesById().values()].flatMap(({ item }) => item ?? []);
  }

  get faults(): Message[] {
    const byId = this.#filesById();
    return [...this.files.values()].flatMap(({ name, item, fault }) => {
      const original = item && byId.get(item.id)?.name;
      if (original && original !== name) return faultOf(name, message('parked.same-id', { original }));
      return fault ?? [];
    });
  }

  /** The item in the file named for this id, as last read. */
  cached(id: string): Item | undefined {
    const item = this.files.get(`${id}.json`)?.item;
    return item?.id === id ? item : undefined;
  }

  /** The same, read afresh, without opening any other file. */
  fresh(id: string): Item | undefined {
    this.#listSample();
    if (/^[\w-]{1,200}$/.test(id)) this.readFile(`${id}.json`, true);
    return this.cached(id);
  }

  /** By its id, or a start of it that no other has. */
  async find(id: string): Promise<Item> {
    const direct = this.fresh(id);
    if (direct) return direct;
    const fault = this.files.get(`${id}.json`)?.fault;
    if (fault) throw refusal('parked.not-loaded', { fault });
    await this.read();
    const { items } = this;
    const [item, another] =
      [items.filter((each) => each.id === id), items.filter((each) => each.id.startsWith(id))].find(
        (found) => found.length > 0,
      ) ?? [];
    if (!item || another) throw refusal('parked.no-such-item', { id });
    return item;
  }
}
