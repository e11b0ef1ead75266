// Every write makes the views agree with all the task files. A process that writes often need not open them all each time.
import { join } from 'node:path';
import { isOnLocalDisk } from '../fs/local-disk';
import { peekSmallFile } from '../fs/read';
import { settledSignatureOf, signatureOf } from '../fs/signature';
import { unlessFailed, unlessRefused } from '../text/refusal';
import { listOf, parseFrontMatter } from './format/front-matter';
import { type TaskHead, usualHead } from './format/head';
import { taskPath } from './layout';
import { Ledger } from './ledger';

const NEWLINE = 0x0a;

/** What is known of one ledger. */
interface Known {
  /** Only for files whose reading depends on no other file. */
  tasks: Map<string, { path: string; signature: string; head: TaskHead; dependsOn?: string[] }>;
  log?: { bytes: Buffer; highestId: number };
}

class CachedLedger extends Ledger {
  #isChecked = false;

  constructor(
    { root, name }: Ledger,
    private readonly known: Known,
    private readonly now: number,
  ) {
    super(root, name);
  }

  /** The files are checked on first use, since many readings need no head but their own task's. */
  #unchangedTasks(): Known['tasks'] {
    const { tasks } = this.known;
    if (this.#isChecked) return tasks;
    for (const [slug, { path, signature }] of tasks) {
      if (unlessFailed(() => signatureOf(path)) !== signature) tasks.delete(slug);
    }
    this.#isChecked = true;
    return tasks;
  }

  #learn(slug: string): TaskHead | undefined {
    const path = this.resolve(taskPath(slug));
    const signature = settledSignatureOf(path, this.now);
    const head = usualHead(slug, peekSmallFile(path));
    if (head && signature) this.known.tasks.set(slug, { path, signature, head });
    return head ?? this.head(slug);
  }

  override heads(): Map<string, TaskHead> {
    const heads = new Map<string, TaskHead>();
    for (const slug of this.slugs()) {
      const head = this.#unchangedTasks().get(slug)?.head ?? this.#learn(slug);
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
    const task = this.#unchangedTasks().get(slug);
    if (!task) return super.mayDependOn(slug, predecessor);
    task.dependsOn ??= unlessRefused(() => listOf(parseFrontMatter(this.lines(taskPath(slug)) ?? []), 'depends_on'));
    return task.dependsOn?.includes(predecessor) ?? false;
  }
}

/** The heads of open tasks, kept from one write to the next for as long as their files are unchanged. */
export class TaskCache {
  readonly #known = new Map<string, Known>();

  constructor(private readonly now: () => number = Date.now) {}

  /** The ledger as it is now, for one reading. A writer calls it once it has the lock. */
  open({ root, name }: Ledger): Ledger {
    const ledger = new Ledger(root, name);
    if (!isOnLocalDisk(join(ledger.folder, 'tasks'))) return ledger;
    const known: Known = this.#known.get(ledger.folder) ?? { tasks: new Map() };
    this.#known.set(ledger.folder, known);
    return new CachedLedger(ledger, known, this.now());
  }
}
