import type { MenuItemConstructorOptions } from 'electron';
import { HOUR_MS } from '../../text/format';
import type { Repository } from '../../workspace/model/repository';
import { inboxOrder } from '../../workspace/model/row-list';
import type { RepoSummary } from '../../workspace/model/types';
import type { Destination } from '../contract';
import { menuText } from '../plain-text';
import type { Strings } from '../strings';

const REPOSITORIES_SHOWN = 20;
const TASKS_SHOWN = 8;
const SNOOZE_MS = HOUR_MS;

/** What an item does, as data, so that two menus can be compared. */
export type Command =
  | { run: 'toggle' | 'add' | 'quit' }
  | { run: 'open'; destination: Destination }
  | { run: 'snooze'; root: string; forMs: number };

export interface MenuEntry extends Pick<MenuItemConstructorOptions, 'label' | 'type' | 'visible'> {
  command?: Command;
  submenu?: MenuEntry[];
}

const SEPARATOR: MenuEntry = { type: 'separator' };
const UNUSED: MenuEntry = { label: '', visible: false };
const open = (label: string, destination: Destination): MenuEntry => ({ label, command: { run: 'open', destination } });

export const isBroken = (repo: RepoSummary): boolean => repo.problemCount > 0 || repo.status === 'unreadable';

function repositoryEntry(repository: Repository, summary: RepoSummary, text: Strings, now: number): MenuEntry {
  const { root, name, counts, status, stale, snoozedUntil = 0 } = summary;
  const notes = [
    counts.review > 0 && text.toReview(counts.review),
    status === 'missing' && text.missing,
    isBroken(summary) && text.broken,
    stale.length > 0 && text.stale,
  ].filter(Boolean);
  const waiting = repository.rows.filter((row) => row.state === 'review').sort(inboxOrder);
  const tasks = waiting
    .slice(0, TASKS_SHOWN)
    .map((row) => open(menuText(row.label), { repo: root, task: { root: row.root, repo: root, slug: row.slug } }));
  if (waiting.length > tasks.length) tasks.push(open(text.more(waiting.length - tasks.length), { repo: root }));
  const isSnoozed = snoozedUntil > now;
  return {
    label: menuText(name) + (notes.length > 0 ? ` — ${notes.join(', ')}` : ''),
    submenu: [
      open(text.open, { repo: root }),
      // Always as many, so that the menu keeps its shape and can be changed in place.
      ...Array.from({ length: TASKS_SHOWN + 1 }, (_, index) => tasks[index] ?? UNUSED),
      SEPARATOR,
      {
        label: isSnoozed ? text.resume : text.snooze,
        command: { run: 'snooze', root, forMs: isSnoozed ? 0 : SNOOZE_MS },
      },
    ],
  };
}

/** It starts with Show/Hide because on Linux the menu may be all that a click gives. */
export function trayMenu(repositories: Repository[], text: Strings, now: number): MenuEntry[] {
  const all = repositories.map((repository) => ({ repository, summary: repository.summary() }));
  const urgency = ({ summary }: (typeof all)[number]) => Number(summary.pinned) * 2 + Number(summary.counts.review > 0);
  const chosen = new Set(all.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, REPOSITORIES_SHOWN));
  const entries = all
    .filter((each) => chosen.has(each))
    .map((each) => repositoryEntry(each.repository, each.summary, text, now));
  if (all.length > entries.length) entries.push(open(text.more(all.length - entries.length), {}));
  return [
    { label: text.toggle, command: { run: 'toggle' } },
    open(text.inbox, {}),
    ...(entries.length > 0 ? [SEPARATOR, ...entries] : []),
    SEPARATOR,
    { label: text.addRepository, command: { run: 'add' } },
    open(text.settings, { settings: true }),
    { label: text.quit, command: { run: 'quit' } },
  ];
}
