import ArrowUpRight from '@lucide/svelte/icons/arrow-up-right';
import Copy from '@lucide/svelte/icons/copy';
import Send from '@lucide/svelte/icons/send';
import Trash from '@lucide/svelte/icons/trash';
import type { ParkedRow, Reply } from '../../main/desktop/panel-types';
import { call, type Input, type Output } from '../api';
import type { Mark } from '../components/mark';
import type { Option } from '../components/option';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { drafts } from '../state/drafts.svelte';
import { nav } from '../state/nav.svelte';
import { keyOf } from '../state/route';
import { announce, attempt, reportFailure, toast } from '../state/toast.svelte';
import { isClosed, view } from './view.svelte';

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
export const openItem = ({ id }: { id: string }): void => nav.open({ kind: 'parked', id });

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
export function decisionsFor(row: ParkedRow): Decision[] {
  if (isClosed(row)) return ['reopen'];
  return row.kind === 'proposal' ? ['reject', 'approve'] : ['drop', 'done'];
}

export const draftKeyOf = (id: string): string => `parked ${id}`;

/** Undo takes a note that went with the decision off the item, so it goes back into the field it was typed in. */
async function undo(token: string, id: string, typed: string): Promise<void> {
  const reply = await attempt('parked.undo', { token });
  if (!reply.ok || !typed.trim()) return;
  drafts.restore(draftKeyOf(id), typed);
  openItem({ id });
}

function offerUndo(message: string, token: string | undefined, id: string, typed = ''): void {
  toast.show(message, token ? () => undo(token, id, typed) : undefined);
}

export async function decide({ id, title }: ParkedRow, decision: Decision, typed = ''): Promise<Reply<unknown>> {
  const reply = await call('parked.decide', { id, decision, ...(typed.trim() && { note: typed }) });
  if (reply.ok) {
    const closesItem = decision !== 'reopen' && decision !== 'undo-scan';
    if (closesItem && nav.detail?.kind === 'parked') nav.closeDetail();
    offerUndo(`${app.text.parked.decisions[decision]}: ${title}`, reply.value.undo, id, typed);
  }
  return reply;
}

export async function undoScan(row: ParkedRow): Promise<void> {
  reportFailure(await decide(row, 'undo-scan'));
}

export async function merge({ id, title }: ParkedRow, into: string): Promise<void> {
  const reply = await attempt('parked.merge', { id, into });
  if (!reply.ok) return;
  openItem({ id: into });
  offerUndo(app.text.parked.merged(title), reply.value.undo, id);
}

export async function parkItem(root: string): Promise<void> {
  const t = app.text;
  const added = await dialogs.ask(
    { title: t.parked.add, action: t.add, placeholder: t.parked.addHint, draftKey: `park\n${root}` },
    (title) => call('parked.add', { root, title, kind: 'todo' }),
  );
  if (!added) return;
  view.reveal(added.item);
  openItem(added.item);
}

export function itemCommands({ row, handOff, isQueued }: Output<'parked.show'>, reload: () => unknown): Option[] {
  const t = app.text.parked;
  const { id, repo } = row;
  async function remove(): Promise<void> {
    const reply = await attempt('parked.delete', { id });
    if (reply.ok) nav.closeDetail();
  }
  async function promote(root: string): Promise<void> {
    const reply = await attempt('parked.promote', { root, id });
    if (reply.ok) nav.goTo({ repo: root, task: { root, repo: root, slug: reply.value.slug } });
  }
  const confirmRemove = () =>
    dialogs.choose('menu', {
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
