// Every write makes the views agree with all the task files. A process that writes often need not open them all each time.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { FolderChanges } from '../fs/folder-changes';
import { limits } from '../fs/limits';
import { peekSmallFile } from '../fs/read';
import { unlessRefused } from '../text/refusal';
import { listOf, parseFrontMatter } from './format/front-matter';
import { type TaskHead, usualHead } from './format/head';
import { slugOfFile, type TaskFolder, taskPath } from './layout';
import { Ledger } from './ledger';
import { compareSlugs } from './slug';

/** Fewer are read in a millisecond or two, which is not worth one of the few watchers that the system allows a user. */
const LEAST_TASKS = 200;
const NEWLINE = 0x0a;

/** What is known of one ledger. */
interface Known {
  contents: ReturnType<Ledger['contents']>;
  /** Only for files whose every change is reported, and whose reading depends on no other file. */
  tasks: Map<string, { head: TaskHead; dependsOn?: string[] }>;
  log?: { bytes: Buffer; highestId: number };
}

class CachedLedger extends Ledger {
  constructor(
    { root, name }: Ledger,
    private readonly known: Known,
  ) {
    super(root, name);
  }

  override contents(folder: TaskFolder) {
    return folder === 'tasks' ? this.known.contents : super.contents(folder);
  }

  #learn(slug: string): TaskHead | undefined {
    const path = this.resolve(taskPath(slug));
    const head = usualHead(slug, peekSmallFile(path));
    const hasOneName = head && lstatSync(path, { throwIfNoEntry: false })?.nlink === 1;
    if (hasOneName) this.known.tasks.set(slug, { head });
    return head ?? this.head(slug);
  }

  override heads(): Map<string, TaskHead> {
    const heads = new Map<string, TaskHead>();
    for (const slug of this.slugs()) {
      const head = this.known.tasks.get(slug)?.head ?? this.#learn(slug);
      if (head) heads.set(slug, head);
    }
    return heads;
  }

  override highestIdIn(bytes: Buffer): number {
    const { log } = this.known;
    const isContinued = log?.bytes.at(-1) === NEWLINE && log.bytes.equals(bytes.subarray(0, log.bytes.length));
    // The new part is read with the line end before it, so that it is not taken for the start of a file.
    const highestId = isContinued
      ? Math.max(log.highestId, super.highestIdIn(bytes.subarray(log.bytes.length - 1)))
      : super.highestIdIn(bytes);
    this.known.log = { bytes, highestId };
    return highestId;
  }

  override mayDependOn(slug: string, predecessor: string): boolean {
    const task = this.known.tasks.get(slug);
    if (!task) return super.mayDependOn(slug, predecessor);
    task.dependsOn ??= unlessRefused(() => listOf(parseFrontMatter(this.lines(taskPath(slug)) ?? []), 'depends_on'));
    return task.dependsOn?.includes(predecessor) ?? false;
  }
}

/** Forgets the files that have changed. Returns false if the whole folder has to be read again. */
function takeIn(names: Set<string>, known: Known, ledger: Ledger): boolean {
  let { slugs } = known.contents;
  for (const name of names) {
    const slug = slugOfFile(name);
    if (slug === undefined) {
      known.contents = ledger.contents('tasks');
      slugs = known.contents.slugs;
      continue;
    }
    known.tasks.delete(slug);
    const others = slugs.filter((each) => each !== slug);
    // Where the disk ignores case, an event names a file as its writer spelt it.
    const folded = slug.toLowerCase();
    if (others.some((each) => each.toLowerCase() === folded)) return false;
    slugs = ledger.has(taskPath(slug)) ? [...others, slug].sort(compareSlugs) : others;
  }
  known.contents = { ...known.contents, slugs };
  return slugs.length <= limits.tasks;
}

/** Each change costs a pass over all the slugs, so after many it is quicker to start again. */
const MOST_CHANGES = 100;

/** The heads of large ledgers' open tasks, kept from one write to the next. */
export class TaskCache {
  readonly #changes = new FolderChanges();
  readonly #known = new Map<string, Known>();

  /** The ledger as it is now, for one reading. A writer calls it once it has the lock. */
  async open({ root, name }: Ledger): Promise<Ledger> {
    const ledger = new Ledger(root, name);
    const folder = join(ledger.folder, 'tasks');
    const names = await this.#changes.take(folder);
    const earlier = this.#known.get(folder);
    // The names are given only once, so nothing may stay known if taking them in fails.
    this.#known.delete(folder);
    const isCurrent = earlier && names && names.size <= MOST_CHANGES && takeIn(names, earlier, ledger);
    const known = isCurrent ? earlier : this.#start(ledger, folder);
    if (!known) return ledger;
    this.#known.set(folder, known);
    return new CachedLedger(ledger, known);
  }

  #start(ledger: Ledger, folder: string): Known | undefined {
    if (ledger.slugs().length < LEAST_TASKS || !this.#changes.follow(folder)) return undefined;
    // Listed again, because a file may have come before the folder was followed.
    return { contents: new Ledger(ledger.root, ledger.name).contents('tasks'), tasks: new Map() };
  }

  close(): void {
    this.#changes.close();
  }
}
