import { untrack } from 'svelte';
import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { RepoChange, RepoView } from '../../main/desktop/panel-types';
import { applyChange, waitsForOwner } from '../../main/workspace/model/row-list';
import { call, subscribe } from '../api';

/** Repositories' rows: fetched when first wanted, then patched by the changes that the app sends. */
class RepoViews {
  readonly #views = new SvelteMap<string, RepoView>();
  /** Views that have missed a change. They stay on screen until the new one arrives. */
  readonly #outdated = new SvelteSet<string>();
  /** For each fetch under way, the changes that have arrived meanwhile. */
  readonly #fetching = new Map<string, RepoChange[]>();

  constructor(private readonly rows: 'all' | 'waiting') {
    subscribe('repos', (changes) => {
      for (const change of changes) this.#receive(change);
    });
  }

  get(root: string): RepoView | undefined {
    return this.#views.get(root);
  }

  /** Call it from an effect, which then runs again whenever the view has to be fetched anew. */
  keepLoaded(root: string): void {
    if (!this.#views.has(root) || this.#outdated.has(root)) untrack(() => void this.#fetch(root));
  }

  #receive(change: RepoChange): void {
    const { root } = change.overview;
    const view = this.#views.get(root);
    const arrived = this.#fetching.get(root);
    if (arrived) {
      arrived.push(change);
    } else if (view && !this.#outdated.has(root)) {
      const changed = applyChange(view, change, this.rows === 'waiting' ? waitsForOwner : undefined);
      if (changed === 'gap') this.#outdated.add(root);
      else this.#views.set(root, changed);
    }
  }

  /** Fills the screen at once, however many rows are still to come. */
  async #showTop(root: string): Promise<void> {
    const reply = await call('panel.top', { root });
    if (!reply.ok) return;
    this.#views.set(root, reply.value);
    // Taking in the pages would delay the frame that shows these rows.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }

  /** The view has the first page's revision, so every change made between the pages is applied to it afterwards. */
  async #fetchPages(root: string): Promise<RepoView | undefined> {
    let view: RepoView | undefined;
    let after: string | undefined;
    do {
      const reply = await call('panel.repo', { root, rows: this.rows, after });
      if (!reply.ok) return undefined;
      const { nextAfter, ...page } = reply.value;
      view = view ? { ...view, tasks: view.tasks.concat(page.tasks) } : page;
      after = nextAfter;
    } while (after !== undefined);
    return view;
  }

  async #fetch(root: string): Promise<void> {
    if (this.#fetching.has(root)) return;
    const arrived: RepoChange[] = [];
    this.#fetching.set(root, arrived);
    if (this.rows === 'all' && !this.#views.has(root)) await this.#showTop(root);
    const view = await this.#fetchPages(root);
    this.#fetching.delete(root);
    // Only a repository that has left the list is refused, and its views leave the screen with it.
    if (!view) return;
    this.#views.set(root, view);
    this.#outdated.delete(root);
    for (const change of arrived) {
      if (change.overview.revision > view.revision) this.#receive(change);
    }
  }
}

/** Every row, of the repositories that have been opened. */
export const ledgers = new RepoViews('all');

/** The rows that wait for the owner, which the inbox needs of every repository. */
export const waiting = new RepoViews('waiting');
