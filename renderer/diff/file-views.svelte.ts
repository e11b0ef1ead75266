/* eslint-disable svelte/prefer-svelte-reactivity -- these maps are caches, or are replaced whole */
import type { Changes, FileChange } from '../../main/review/types';
import { call } from '../api';
import { FileView } from './file-view.svelte';
import { groupsOf } from './groups';
import type { LinePlace } from './place';
import { CONTEXT } from './rows';

/** One request also reads the files that follow, up to this much, so that they are there when scrolled to. */
const BATCH = { files: 12, lines: 1200 };

interface Source {
  root: string;
  slug: string;
  changes: () => Changes;
  annotated: () => LinePlace[];
}

export const changedLines = ({ size }: FileChange): number => (size ? size.added + size.removed : 0);

/** The files of one scope of a review, in the order in which they are shown. Their diffs are read as they are needed. */
export class FileViews {
  readonly #views = new Map<string, FileView>();
  #requests: Promise<void> = Promise.resolve();

  constructor(private readonly source: Source) {}

  readonly #files = $derived.by(() => new Map(this.source.changes().files.map((file) => [file.path, file])));
  readonly #annotated = $derived.by(() => Map.groupBy(this.source.annotated(), ({ path }) => path));

  readonly groups = $derived.by(() =>
    groupsOf(this.source.changes().files).map((group) => ({
      ...group,
      // Where nothing is attributed, one note says so of every file.
      hasHeading: group.whose !== 'own' && (group.whose !== 'unknown' || this.source.changes().isAttributed),
      views: group.files.map((file) => this.#viewOf(file)),
    })),
  );

  readonly all = $derived(this.groups.flatMap(({ views }) => views));

  #viewOf(file: FileChange): FileView {
    const { path } = file;
    const { root, slug, changes } = this.source;
    const view =
      this.#views.get(path) ??
      new FileView(path, [root, slug, changes().scope, path].join('\n'), {
        file: () => this.#files.get(path) ?? file,
        annotated: () => this.#annotated.get(path),
      });
    this.#views.set(path, view);
    return view;
  }

  /** Requests go one at a time, so that what was scrolled past while one was under way is never asked for. */
  load(view: FileView, isStillWanted = () => true): Promise<void> {
    this.#requests = this.#requests.then(async () => {
      if (isStillWanted() && !view.isCurrent) await this.#request(view);
    });
    return this.#requests;
  }

  #batchFrom(first: FileView): FileView[] {
    const batch = [first];
    const start = this.all.indexOf(first) + 1;
    let lines = changedLines(first.file);
    for (const view of this.all.slice(start, start + BATCH.files - 1)) {
      if (!view.isOpen || view.isCurrent || view.needsWhole) continue;
      lines += changedLines(view.file);
      if (lines > BATCH.lines) break;
      batch.push(view);
    }
    return batch;
  }

  async #request(first: FileView): Promise<void> {
    const { root, slug, changes } = this.source;
    const isWhole = first.needsWhole;
    const asked = (isWhole ? [first] : this.#batchFrom(first)).map((view) => ({ view, digest: view.file.digest }));
    const paths = asked.map(({ view }) => view.path);
    const context = isWhole ? 'whole' : CONTEXT;
    const reply = await call('panel.diff', { root, slug, scope: changes().scope, paths, context });
    for (const { view, digest } of asked) {
      // Accept is of the files as they are listed, so a diff of any other state of one is not shown.
      const diff = reply.ok ? reply.value.find((each) => each.path === view.path && each.digest === digest) : undefined;
      view.loaded = { digest, isWhole, diff, failure: reply.ok ? undefined : reply };
    }
  }
}
