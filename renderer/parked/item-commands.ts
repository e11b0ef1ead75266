import ArrowUpRight from '@lucide/svelte/icons/arrow-up-right';
import Copy from '@lucide/svelte/icons/copy';
import Send from '@lucide/svelte/icons/send';
import Trash from '@lucide/svelte/icons/trash';
import type { ParkedRow } from '../../main/desktop/panel-types';
import type { Input, Output } from '../api';
import type { Mark } from '../components/mark';
import type { Option } from '../components/option';
import { app } from '../state/app.svelte';
import { drafts } from '../state/drafts.svelte';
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
export const openItem = ({ id }: { id: string }): unknown => (nav.detail = { kind: 'parked', id });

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

export const draftKeyOf = (id: string): string => `parked ${id}`;

/** Undo takes a note that went with the decision off the item, so it goes back into the field it was typed in. */
async function undo(token: string, id: string, typed: string): Promise<void> {
  if (!(await attempt('parked.undo', { token })) || !typed.trim()) return;
  const key = draftKeyOf(id);
  drafts.set(key, [typed, drafts.get(key)].filter(Boolean).join('\n'));
  openItem({ id });
}

function offerUndo(message: string, token: string | undefined, id: string, typed = ''): void {
  toast.show(message, token ? () => undo(token, id, typed) : undefined);
}

export function decide({ id, title }: ParkedRow, decision: Decision, typed = ''): Promise<string | undefined> {
  return refusalOf('parked.decide', { id, decision, ...(typed.trim() && { note: typed }) }, (result) => {
    if (decision !== 'reopen' && decision !== 'undo-scan' && nav.detail?.kind === 'parked') nav.detail = undefined;
    offerUndo(`${app.text.parked.decisions[decision]}: ${title}`, result.undo, id, typed);
  });
}

export async function undoScan(row: ParkedRow): Promise<void> {
  const refusal = await decide(row, 'undo-scan');
  if (refusal) toast.fail(refusal);
}

export async function merge({ id, title }: ParkedRow, into: string): Promise<void> {
  const result = await attempt('parked.merge', { id, into });
  if (!result) return;
  openItem({ id: into });
  offerUndo(app.text.parked.merged(title), result.undo, id);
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
