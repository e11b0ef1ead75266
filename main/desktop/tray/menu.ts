import type { MenuItemConstructorOptions } from 'electron';
import { titleOf } from '../../workspace/queries/waiting-agents';
import type { Waits } from '../../workspace/queries/waits';
import { HOUR_MS } from '../../text/format';
import { revealedLine } from '../../text/hidden-characters';
import { shorten } from '../../text/text';
import type { Repository } from '../../workspace/model/repository';
import { inboxOrder } from '../../workspace/model/row-list';
import type { RepoSummary } from '../../workspace/model/types';
import type { Destination } from '../contract';
import { menuText } from '../plain-text';
import type { Strings } from '../strings';

const REPOSITORIES_SHOWN = 20;
const TASKS_SHOWN = 8;
const TITLE_CHARACTERS = 24;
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

/** Always as many entries, so that the menu keeps its shape and can be changed in place. */
function inSlots(entries: MenuEntry[], total: number, rest: Destination, text: Strings): MenuEntry[] {
  const shown = entries.slice(0, TASKS_SHOWN);
  if (total > shown.length) shown.push(open(text.more(total - shown.length), rest));
  return Array.from({ length: TASKS_SHOWN + 1 }, (_, index) => shown[index] ?? UNUSED);
}

function waitingEntries({ agents, tasks }: Waits, text: Strings, now: number): MenuEntry[] {
  function labelOf(title: string, facts: (string | undefined)[], since: number | undefined, request: string): string {
    const waited = since === undefined ? undefined : text.waited(now - since);
    const names = [title, ...facts, waited].flatMap((name) => (name ? shorten(name, TITLE_CHARACTERS) : []));
    return `${names.map(menuText).join(' · ')} — ${menuText(request)}`;
  }
  const ofAgents = agents.map((agent) => {
    const { id, branch, hostName, waiting } = agent;
    const request = revealedLine(waiting.text) || text[waiting.reason];
    return open(labelOf(titleOf(agent), [branch, hostName], waiting.since, request), { agent: id });
  });
  const ofTasks = tasks.map(({ root, repo, slug, label, branch, holder, since, blocker = text.blocked }) =>
    open(labelOf(label, [branch, holder?.hostName], since?.at, blocker), { task: { root, repo, slug } }),
  );
  const entries = [...ofAgents, ...ofTasks];
  return entries.length > 0
    ? [open(text.waitingForYou, {}), ...inSlots(entries, entries.length, {}, text), SEPARATOR]
    : [];
}

function repositoryEntry(repository: Repository, summary: RepoSummary, text: Strings, now: number): MenuEntry {
  const { root, name, counts, status, stale, snoozedUntil = 0 } = summary;
  const isSnoozed = snoozedUntil > now;
  const notes = [
    counts.review > 0 && text.toReview(counts.review),
    status === 'missing' && text.missing,
    isBroken(summary) && text.broken,
    stale.length > 0 && text.stale,
    isSnoozed && text.snoozedUntil(snoozedUntil),
  ].filter(Boolean);
  const waiting = repository.rows.filter((row) => row.state === 'review').sort(inboxOrder);
  const tasks = waiting
    .slice(0, TASKS_SHOWN)
    .map((row) => open(menuText(row.label), { repo: root, task: { root: row.root, repo: root, slug: row.slug } }));
  return {
    label: menuText(name) + (notes.length > 0 ? ` — ${notes.join(', ')}` : ''),
    submenu: [
      open(text.open, { repo: root }),
      ...inSlots(tasks, waiting.length, { repo: root }, text),
      SEPARATOR,
      {
        label: isSnoozed ? text.resume : text.snooze,
        command: { run: 'snooze', root, forMs: isSnoozed ? 0 : SNOOZE_MS },
      },
    ],
  };
}

/** It has Show/Hide because on Linux the menu may be all that a click gives. */
export function trayMenu(repositories: Repository[], waits: Waits, text: Strings, now: number): MenuEntry[] {
  const all = repositories.map((repository) => ({ repository, summary: repository.summary() }));
  const urgency = ({ summary }: (typeof all)[number]) => Number(summary.pinned) * 2 + Number(summary.counts.review > 0);
  const chosen = new Set(all.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, REPOSITORIES_SHOWN));
  const entries = all
    .filter((each) => chosen.has(each))
    .map((each) => repositoryEntry(each.repository, each.summary, text, now));
  if (all.length > entries.length) entries.push(open(text.more(all.length - entries.length), {}));
  return [
    ...waitingEntries(waits, text, now),
    { label: text.toggle, command: { run: 'toggle' } },
    open(text.inbox, {}),
    ...(entries.length > 0 ? [SEPARATOR, ...entries] : []),
    SEPARATOR,
    { label: text.addRepository, command: { run: 'add' } },
    open(text.settings, { settings: true }),
    { label: text.quit, command: { run: 'quit' } },
  ];
}
