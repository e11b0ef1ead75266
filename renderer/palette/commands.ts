import Archive from '@lucide/svelte/icons/archive';
import Bell from '@lucide/svelte/icons/bell';
import BellOff from '@lucide/svelte/icons/bell-off';
import Bookmark from '@lucide/svelte/icons/bookmark';
import Bot from '@lucide/svelte/icons/bot';
import Brain from '@lucide/svelte/icons/brain';
import Clock from '@lucide/svelte/icons/clock';
import Folder from '@lucide/svelte/icons/folder';
import FolderPlus from '@lucide/svelte/icons/folder-plus';
import FolderSearch from '@lucide/svelte/icons/folder-search';
import FolderX from '@lucide/svelte/icons/folder-x';
import GitCommitHorizontal from '@lucide/svelte/icons/git-commit-horizontal';
import History from '@lucide/svelte/icons/history';
import Inbox from '@lucide/svelte/icons/inbox';
import Keyboard from '@lucide/svelte/icons/keyboard';
import ListChecks from '@lucide/svelte/icons/list-checks';
import Pin from '@lucide/svelte/icons/pin';
import Plus from '@lucide/svelte/icons/plus';
import Power from '@lucide/svelte/icons/power';
import Rocket from '@lucide/svelte/icons/rocket';
import Settings from '@lucide/svelte/icons/settings';
import Sparkles from '@lucide/svelte/icons/sparkles';
import Stethoscope from '@lucide/svelte/icons/stethoscope';
import Workflow from '@lucide/svelte/icons/workflow';
import type { RepoSummary } from '../../main/desktop/panel-types';
import { HOUR_MS } from '../../main/text/format';
import { liveAgents } from '../agents/agents';
import { call, type Input } from '../api';
import type { Option } from '../components/option';
import { parkItem } from '../parked/item-commands';
import { addSample, removeSample } from '../sample/sample-commands';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { nav } from '../state/nav.svelte';
import { attempt, toast } from '../state/toast.svelte';
import { commitLedger } from '../tasks/commit-ledger';
import { finding } from '../welcome/finding.svelte';

const TAB_ICONS = { inbox: Inbox, tasks: ListChecks, parked: Bookmark, memory: Brain };

export async function quickAdd(): Promise<void> {
  const { repo } = nav;
  if (repo) await dialogs.open('new-task', { root: repo.root, name: repo.name });
}

async function removeRepository({ root, name }: RepoSummary): Promise<void> {
  const restore = () => attempt('repos.restore', { path: root });
  const removed = await attempt('repos.remove', { path: root });
  if (removed.ok) toast.show(app.text.removedRepository(name), restore);
}

export function repoCommands(repo: RepoSummary | undefined): Option[] {
  if (!repo) return [];
  const t = app.text;
  const { root, pinned, muted, snoozedUntil = 0 } = repo;
  const update = (change: Omit<Input<'repos.update'>, 'root'>) => () => attempt('repos.update', { root, ...change });
  const snoozes =
    snoozedUntil > Date.now()
      ? [{ label: t.resume, icon: Bell, run: update({ snoozedUntil: 0 }) }]
      : [1, 24].map((hours) => ({
          label: t.snooze(hours),
          icon: Clock,
          run: update({ snoozedUntil: Date.now() + hours * HOUR_MS }),
        }));
  const inLedger = [
    { label: t.newTask, icon: Plus, key: 'n', run: quickAdd },
    { label: t.graph, icon: Workflow, key: 'g', run: () => nav.showList('graph') },
    { label: t.activity, icon: History, key: 'l', run: () => nav.showList('activity') },
    { label: t.closedTasks, icon: Archive, key: 'c', run: () => nav.showList('closed') },
    { label: t.checkLedger, icon: Stethoscope, run: () => dialogs.open('repair', { root }) },
    { label: t.commitLedger, icon: GitCommitHorizontal, run: () => commitLedger(root) },
  ];
  return [
    ...(repo.status === 'ready' ? inLedger : []),
    { label: t.parked.add, icon: Bookmark, key: 'p', run: () => parkItem(root) },
    { label: pinned ? t.unpinRepository : t.pinRepository, icon: Pin, run: update({ pinned: !pinned }) },
    { label: muted ? t.unmute : t.mute, icon: muted ? Bell : BellOff, run: update({ muted: !muted }) },
    ...snoozes,
    repo.isSample
      ? { label: t.sample.remove, icon: FolderX, run: removeSample }
      : { label: t.removeRepository, icon: FolderX, run: () => removeRepository(repo) },
  ];
}

export function openRepoMenu(): void {
  void dialogs.choose('menu', { title: nav.repo?.name ?? '', options: repoCommands(nav.repo) });
}

export function addCommands(): Option[] {
  const t = app.text;
  const add = () => finding.add(() => call('shell.add', {}));
  const scan = () => finding.scan();
  return [
    { label: t.scanFolder, icon: FolderSearch, run: scan },
    { label: t.addRepository, icon: FolderPlus, run: add },
    { label: t.trySample, icon: Sparkles, run: addSample },
  ].map((option) => ({ ...option, group: t.add }));
}

function iconOf({ status, pinned, muted }: RepoSummary): Option['icon'] {
  if (status === 'missing') return FolderX;
  if (pinned) return Pin;
  return muted ? BellOff : Folder;
}

export function repoOptions(): Option[] {
  const t = app.text;
  return app.state.repos.map((repo) => {
    const { root, name, status, counts } = repo;
    const [agent] = liveAgents(root);
    const notes = [
      agent && t.agents.statuses[agent.status],
      counts.review > 0 && t.toReview(counts.review),
      counts.doing > 0 && t.inProgress(counts.doing),
    ];
    return {
      label: name,
      detail: app.shortPath(root),
      note: status === 'ready' ? notes.filter(Boolean).join(' · ') : t.statuses[status],
      icon: iconOf(repo),
      group: t.repositories,
      run: () => nav.switchTo(root),
    };
  });
}

export function appCommands(): Option[] {
  const t = app.text;
  return [
    ...nav.tabs.map((tab, index) => ({
      label: t.tabs[tab],
      icon: TAB_ICONS[tab],
      key: String(index + 1),
      run: () => nav.showList(tab),
    })),
    { label: t.switchRepository, icon: Folder, key: 'mod+p', run: () => dialogs.choose('switcher', {}) },
    { label: t.repositoryActions, icon: Folder, key: '.', run: openRepoMenu },
    { label: t.agents.title, icon: Bot, key: 'o', run: () => nav.showList('agents') },
    { label: t.news, icon: History, key: 'w', run: () => nav.showList('news') },
    { label: t.settings.title, icon: Settings, key: 'mod+,', run: () => nav.goTo({ settings: true }) },
    { label: t.firstRun.open, icon: Rocket, run: () => finding.startOver() },
    { label: t.keys.title, icon: Keyboard, key: '?', run: () => dialogs.open('keys', {}) },
    { label: t.quit, icon: Power, key: 'mod+q', run: () => attempt('shell.quit', {}) },
  ];
}
