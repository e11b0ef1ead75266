import type { Destination, Host, TaskAddress } from '../../main/desktop/panel-types';
import type { Option } from '../components/option';
import { app } from './app.svelte';
import { keep, recall } from './kept';

const TABS = ['inbox', 'tasks', 'parked', 'memory'] as const;
export type Tab = (typeof TABS)[number];
/** A page covers the list of its tab. */
export type Page = 'graph' | 'activity' | 'closed' | 'news' | 'settings';
export type Detail =
  | ({ kind: 'task' } & TaskAddress)
  | { kind: 'parked'; id: string }
  | { kind: 'memory'; root: string; id: string; line?: number };

export interface Question {
  title: string;
  action: string;
  placeholder?: string;
  initial?: string;
  /** Names its draft. */
  key: string;
  /** Resolves to why it was refused, if it was. */
  submit: (text: string) => Promise<string | undefined>;
}

export type Dialog =
  | { kind: 'palette' | 'switcher' | 'keys' }
  | { kind: 'repair' | 'prune'; root: string }
  | { kind: 'connect'; host: Host; isConnected: boolean; done: () => unknown }
  | { kind: 'menu'; title: string; options: Option[] }
  | ({ kind: 'prompt' } & Question);

export const taskKey = ({ root, slug }: Pick<TaskAddress, 'root' | 'slug'>): string => `${root}\n${slug}`;

export function keyOf(detail: Detail): string {
  if (detail.kind === 'task') return taskKey(detail);
  return [detail.kind, detail.kind === 'memory' ? detail.root : '', detail.id].join('\n');
}

const last = recall('place');

/** Where the owner is in the panel. */
class Navigation {
  tab = $state<Tab>(TABS.find((tab) => tab === last.tab) ?? 'inbox');
  page = $state<Page>();
  detail = $state.raw<Detail>();
  dialog = $state.raw<Dialog>();
  /** What awaits a decision in the list on screen, in its order. */
  queue: TaskAddress[] = [];
  #root = $state(last.root);
  readonly repo = $derived(app.repo(this.#root) ?? app.state.repos[0]);
  readonly detailKey = $derived(this.detail && keyOf(this.detail));
  readonly tabs = $derived(TABS.filter((tab) => tab !== 'memory' || app.state.settings.memoryTab));

  show(tab: Tab, page?: Page, root = this.repo?.root): void {
    if (tab !== this.tab || root !== this.repo?.root || page === 'settings') this.detail = undefined;
    [this.tab, this.page, this.#root] = [tab, page, root];
    keep('place', { tab, root });
  }

  /** Brings a list into view, even where an open task would cover it. */
  showList(tab: Tab, page?: Page, root?: string): void {
    this.show(tab, page, root);
    this.detail = undefined;
  }

  switchTo(root: string): void {
    this.showList(this.tab === 'inbox' ? 'tasks' : this.tab, undefined, root);
  }

  openTask({ root, repo, slug }: TaskAddress): void {
    this.detail = { kind: 'task', root, repo, slug };
  }

  goTo({ repo, task, settings }: Destination): void {
    this.dialog = undefined;
    if (settings) return this.showList(this.tab, 'settings');
    this.showList(repo ? 'tasks' : 'inbox', undefined, repo);
    if (task) this.openTask(task);
  }

  ask(question: Question): void {
    this.dialog = { kind: 'prompt', ...question };
  }

  /** Call it before deciding on a task, since the decision takes that task out of the queue. */
  following(task: TaskAddress): TaskAddress | undefined {
    const index = this.queue.findIndex((each) => taskKey(each) === taskKey(task));
    return index < 0 ? undefined : (this.queue[index + 1] ?? this.queue[index - 1]);
  }

  /** Returns false when there is nothing to go back from. */
  back(): boolean {
    if (this.detail) this.detail = undefined;
    else if (this.page) this.page = undefined;
    else return false;
    return true;
  }
}

export const nav = new Navigation();
