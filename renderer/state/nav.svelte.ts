import type { Destination, TaskAddress } from '../../main/desktop/panel-types';
import { app } from './app.svelte';
import { dialogs } from './dialogs.svelte';
import { keep, recall } from './kept';
import { type Detail, keyOf, type LogPlace, type Route, TABS, type ViewName, viewNamed } from './route';

function lastRoute(): Route {
  const { tab, root } = recall('place');
  return { view: { tab: TABS.find((each) => each === tab) ?? 'inbox' }, root };
}

/** Where the owner is in the panel. The route changes only through these methods. */
class Navigation {
  #route = $state.raw(lastRoute());
  readonly tab = $derived(this.#route.view.tab);
  readonly page = $derived(this.#route.view.page);
  readonly viewName = $derived(this.page ?? this.tab);
  readonly repo = $derived(app.repo(this.#route.root) ?? app.state.repos[0]);
  readonly detail = $derived(this.#route.detail);
  readonly entry = $derived(this.#route.entry);
  readonly detailKey = $derived(this.detail && keyOf(this.detail));
  readonly tabs = $derived(TABS.filter((tab) => tab !== 'memory' || app.state.settings.memoryTab));

  /** What is open stays open, as long as the tab and the repository are the same. */
  show(name: ViewName, root = this.repo?.root): void {
    const view = viewNamed(name, this.tab);
    const keepsDetail = view.tab === this.tab && root === this.repo?.root;
    this.#route = { view, root, detail: keepsDetail ? this.detail : undefined };
    keep('place', { tab: view.tab, root });
  }

  /** Brings a list into view, even where an open task would cover it. */
  showList(name: ViewName, root?: string): void {
    this.show(name, root);
    this.closeDetail();
  }

  showEntry(repo: string, entry: LogPlace): void {
    this.showList('activity', repo);
    this.#route = { ...this.#route, entry };
  }

  switchTo(root: string): void {
    this.showList(this.tab === 'inbox' ? 'tasks' : this.tab, root);
  }

  open(detail: Detail): void {
    this.#route = { ...this.#route, detail };
  }

  openTask({ root, repo, slug }: TaskAddress): void {
    this.open({ kind: 'task', root, repo, slug });
  }

  closeDetail(): void {
    this.#route = { ...this.#route, detail: undefined };
  }

  goTo({ repo, task, agent, settings }: Destination): void {
    dialogs.dismiss();
    if (settings) return this.showList('settings');
    this.showList(repo ? 'tasks' : 'inbox', repo);
    if (task) this.openTask(task);
    if (agent) this.open({ kind: 'agent', id: agent });
  }

  /** Returns false when there is nothing to go back from. */
  back(): boolean {
    if (this.detail) this.closeDetail();
    else if (this.page) this.show(this.tab);
    else return false;
    return true;
  }
}

export const nav = new Navigation();
