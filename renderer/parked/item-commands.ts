import ArrowUpRight from '@lucide/svelte/icons/arrow-up-right';
import Copy from '@lucide/svelte/icons/copy';
import Send from '@lucide/svelte/icons/send';
import Trash from '@lucide/svelte/icons/trash';
import type { ParkedRow } from '../../main/workspace/parked-rows';
import type { Input, Output } from '../api';
import type { Mark } from '../components/mark';
import type { Option } from '../components/option';
import { app } from '../state/app.svelte';
import { keyOf, nav } from '../state/nav.svelte';
import { announce, attempt, refusalOf, toast } from '../state/toast.svelte';

export interface ParkedItem {
  kind: 'parked';
  key: string;
  row: ParkedRow;
}
export type Decision = Input<'parked.decide'>['decision'];

export const parkedItem = (row: ParkedRow): ParkedItem => ({
  kind: 'parked',
  key: keyOf({ kind: 'parked', id: row.id }),
  row,
});
export const isClosed = ({ status }: ParkedRow): boolean => status === 'done' || status === 'dropped';
export const openItem = ({ id }: ParkedRow): unknown => (nav.detail = { kind: 'parked', id });

export function markOf({ status, kind }: ParkedRow): Mark {
  return (
    {
      done: 'completed',
      dropped: 'dropped',
      in_progress: 'doing',
      open: kind === 'proposal' ? 'review' : 'todo',
    } as const
  )[status];
}

/** The last is the usual one. */
export const decisionsFor = (row: ParkedRow): Decision[] =>
  isClosed(row) ? ['reopen'] : row.kind === 'proposal' ? ['reject', 'approve'] : ['drop', 'done'];

export function decide({ id, kind, status, title }: ParkedRow, decision: Decision): Promise<string | undefined> {
  return refusalOf('parked.decide', { id, decision }, () => {
    if (decision !== 'reopen' && decision !== 'undo-scan' && nav.detail?.kind === 'parked') nav.detail = undefined;
    toast.show(`${app.text.parked.decisions[decision]}: ${title}`, () =>
      attempt('parked.update', { id, kind, status }),
    );
  });
}

export function parkItem(root: string): void {
  const t = app.text;
  nav.ask({
    title: t.parked.add,
    action: t.add,
    placeholder: t.parked.addHint,
    key: `park\n${root}`,
    submit: (title) =>
      refusalOf(
        'parked.add',
        { root, title, kind: 'todo' },
        ({ item }) => (nav.detail = { kind: 'parked', id: item.id }),
      ),
  });
}

export function itemCommands({ row, handOff, isQueued }: Output<'parked.show'>, reload: () => unknown): Option[] {
  const t = app.text.parked;
  const { id, repo } = row;
  async function remove(): Promise<void> {
    if (await attempt('parked.delete', { id })) nav.detail = undefined;
  }
  async function promote(root: string): Promise<void> {
    const task = await attempt('parked.promote', { root, id });
    if (task) nav.goTo({ repo: root, task: { root, repo: root, slug: task.slug } });
  }
  const confirmRemove = () =>
    (nav.dialog = {
      kind: 'menu',
      title: row.title,
      options: [
        { label: app.text.cancel, run: () => undefined },
        { label: t.deleteNow, icon: Trash, run: remove },
      ],
    });

  if (isClosed(row)) return row.status === 'dropped' ? [{ label: t.delete, icon: Trash, run: confirmRemove }] : [];
  return [
    { label: t.copyPrompt, icon: Copy, run: () => announce('shell.copy', { text: handOff }, app.text.copied) },
    {
      label: isQueued ? t.unqueue : t.queue,
      icon: Send,
      run: () => attempt('parked.queue', { id, cancel: isQueued }).then(reload),
    },
    ...(repo && app.repo(repo)?.status === 'ready'
      ? [{ label: t.promote, icon: ArrowUpRight, run: () => promote(repo) }]
      : []),
  ];
}
