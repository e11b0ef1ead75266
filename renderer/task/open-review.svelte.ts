import { untrack } from 'svelte';
import type { TaskDetail } from '../../main/desktop/panel-types';
import type { Changes, Scope } from '../../main/review/types';
import { call } from '../api';
import { app } from '../state/app.svelte';
import { live } from '../state/live.svelte';

/** The files that differ between two readings. Two scopes list different files, so they name none. */
function pathsMoved(seen: Changes, now: Changes): string[] {
  if (seen.scope !== now.scope) return [];
  const missingFrom = (one: Changes, other: Changes) => {
    const known = new Map(one.files.map(({ path, digest }) => [path, digest]));
    return other.files.filter(({ path, digest }) => known.get(path) !== digest).map(({ path }) => path);
  };
  return [...new Set([...missingFrom(seen, now), ...missingFrom(now, seen)])];
}

/** The changes of the task on screen, and those that the owner has seen. Make it while a component is being set up. */
export class OpenReview {
  scope = $state<Scope>('since-review');

  readonly #loaded;
  #seen = $state.raw<Changes>();

  constructor(task: () => TaskDetail | undefined) {
    this.#loaded = live(
      'panel.work',
      () => {
        const shown = task();
        return shown?.hasWork ? { root: shown.root, slug: shown.slug, scope: this.scope } : undefined;
      },
      () => task()?.version,
      () => app.visits,
      () => app.state.reviewRevision,
    );
    const canMove = $derived(task()?.hasWork === true && !task()?.closed);
    const root = $derived(task()?.root);
    const slug = $derived(task()?.slug);
    $effect(() => {
      if (!canMove || !root || !slug) return undefined;
      void call('shell.watch-review', { task: { root, slug } });
      return () => void call('shell.watch-review', {});
    });
    $effect(() => {
      const now = this.changes;
      const seen = untrack(() => this.#seen);
      // Only a task in review can be accepted, so the files of any other move without a word.
      if (task()?.state !== 'review') this.#seen = undefined;
      else if (!seen || seen.digest === now?.digest) this.#seen = now;
    });
  }

  /** While the other scope is on its way, this is still the one before. */
  get value() {
    return this.#loaded.latest;
  }

  get changes(): Changes | undefined {
    return this.value?.kind === 'changes' ? this.value : undefined;
  }

  get problem(): string | undefined {
    return this.#loaded.problem;
  }

  get seen(): Changes | undefined {
    return this.#seen;
  }

  /** Undefined unless the changes have moved since the owner saw them. Then it lists the files, where they are known. */
  get moved(): string[] | undefined {
    const seen = this.#seen;
    const now = this.changes;
    return seen && now && seen.digest !== now.digest ? pathsMoved(seen, now) : undefined;
  }

  acknowledge(): void {
    this.#seen = this.changes;
  }

  reload(): Promise<void> {
    return this.#loaded.reload();
  }
}
