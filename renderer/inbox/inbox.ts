import type { RepoSummary, RepoView, Stale, TaskRow } from '../../main/desktop/panel-types';
import { inboxOrder } from '../../main/workspace/model/row-list';
import { app } from '../state/app.svelte';
import { taskKey } from '../state/route';
import { type TaskItem, taskItem } from '../tasks/task-items';

/** A repository, with its rows that wait for the owner. */
export interface LoadedRepo {
  repo: RepoSummary;
  view: RepoView;
}

/** Something to say about a whole ledger. */
export interface LedgerItem {
  kind: 'ledger';
  key: string;
  root: string;
  name: string;
  message: string;
  tone: 'warn' | 'blocked';
}

export function waitingItems(loadedRepos: LoadedRepo[], isWanted: (row: TaskRow) => boolean): TaskItem[] {
  return loadedRepos
    .flatMap(({ view }) => view.tasks.filter(isWanted))
    .sort(inboxOrder)
    .map(taskItem);
}

export interface StaleItem {
  kind: 'stale';
  key: string;
  stale: Stale;
}

export function staleItems({ repo: { root, name }, view }: LoadedRepo): (StaleItem | LedgerItem)[] {
  // A task's own key lets the list's cursor follow it when it is opened or dropped.
  const items = view.stale.map((stale): StaleItem => {
    return { kind: 'stale', key: stale.task ? taskKey(stale.task) : `${root}\n\n${stale.id}`, stale };
  });
  const others = view.staleCount - items.length;
  if (others === 0) return items;
  const message = app.text.alarms.more(others);
  return [...items, { kind: 'ledger', key: `${root}\n\nmore`, root, name, message, tone: 'warn' }];
}

function whyBroken({ repo, view: { firstProblem } }: LoadedRepo): string | undefined {
  if (!firstProblem) return repo.reason && app.explain(repo.reason);
  const { folder, file, line, reason } = firstProblem;
  const place = file && `${folder}/${file}:${line} `;
  const others = repo.problemCount > 1 ? ` (+${repo.problemCount - 1})` : '';
  return `${place}${app.explain(reason)}${others}`;
}

export function brokenItems(loadedRepo: LoadedRepo): LedgerItem[] {
  const { root, name } = loadedRepo.repo;
  const message = whyBroken(loadedRepo);
  return message ? [{ kind: 'ledger', key: `${root}\n\n`, root, name, message, tone: 'blocked' }] : [];
}
