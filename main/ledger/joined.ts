import type { TaskHead } from './format/head';
import type { Task } from './format/task';
import { parseTaskPath, type TaskFolder, taskPath } from './layout';
import { type Archive, Ledger } from './ledger';
import { placesOf } from './places';
import { sharedLedgerIn } from './shared';
import { compareSlugs } from './slug';

/** A repository's shared ledger as front ends read it: each task's file comes from the place where the task lives. */
export class JoinedLedger extends Ledger {
  /** `askedFrom` is this ledger's root in the caller's checkout, which tells apart two tasks with one slug. */
  constructor(
    shared: Ledger,
    readonly askedFrom = shared.root,
  ) {
    super(shared.root, shared.name);
  }

  /** The ledger to change for a task. */
  placeOf(slug: string): Ledger {
    return placesOf(this).of(slug, this.askedFrom);
  }

  override resolve(path: string): string {
    const slug = parseTaskPath(path)?.slug;
    return slug === undefined ? super.resolve(path) : this.placeOf(slug).resolve(path);
  }

  override contents(folder: TaskFolder) {
    const { unmerged, shared } = placesOf(this);
    const contents = shared.contents(folder);
    if (unmerged.size === 0) return contents;
    const slugs = [
      ...contents.slugs.filter((slug) => !unmerged.has(slug)),
      ...[...unmerged.keys()].filter((slug) => this.has(taskPath(slug, folder))),
    ];
    return { ...contents, slugs: slugs.sort(compareSlugs) };
  }

  override heads(): Map<string, TaskHead> {
    const { unmerged, shared } = placesOf(this);
    const heads = shared.heads();
    if (unmerged.size === 0) return heads;
    const all = this.slugs().flatMap((slug) => (unmerged.has(slug) ? this.head(slug) : heads.get(slug)) ?? []);
    return new Map(all.map((head) => [head.slug, head]));
  }

  override head(slug: string): TaskHead | undefined {
    return this.placeOf(slug).head(slug);
  }

  override taskFrom(slug: string, text: string): Task {
    return this.placeOf(slug).taskFrom(slug, text);
  }

  override archiveFrom(slug: string, text: string): Archive {
    return this.placeOf(slug).archiveFrom(slug, text);
  }

  override logBytes(): Buffer {
    return placesOf(this).shared.logBytes();
  }
}

/** For a root that is known already, such as a session's. */
export function joinedLedgerIn(root: string): JoinedLedger | undefined {
  const shared = sharedLedgerIn(root);
  return shared && new JoinedLedger(shared);
}
