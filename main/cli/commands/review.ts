import type { UndeliveredReason } from '../../agents/messages/state';
import { count, plainAgo } from '../../text/format';
import { oneLine, shorten } from '../../text/text';
import { withPriority } from '../../ledger/priority';
import { commitOperations } from '../../operations/commit/contract';
import type { Context, OutputOf } from '../../operations/define';
import { messageOperations } from '../../operations/messages/contract';
import { overviewOperations } from '../../operations/overview/contract';
import { reviewOperations as operations } from '../../operations/review/contract';
import { workOperations } from '../../operations/work/contract';
import type { MessageRow } from '../../workspace/model/messages';
import type { Named, Stale, TaskRow } from '../../workspace/model/types';
import type { Inbox } from '../../workspace/queries/inbox';
import { withoutUndelivered } from '../../workspace/queries/listed-once';
import { acceptAsShown } from '../accept';
import { command } from '../command';
import { waitingRow } from '../print-agents';
import { diffJson, diffLines } from '../print-diff';
import { removableRow, unlandedRow } from '../print-landing';
import { rowFacts } from '../print-review';
import { type Cell, paint, table } from '../terminal';

const WHY_UNDELIVERED: Record<UndeliveredReason, string> = {
  'no-session': 'no agent is on it',
  ended: 'its session ended',
  'cannot-wake': 'its session cannot be woken',
  'did-not-wake': 'its session did not wake',
  silent: 'its session has gone quiet',
};

function inboxLines(
  {
    agents,
    review,
    blocked,
    undelivered,
    proposals,
    unlanded,
    removable,
    stale,
    broken,
    sources,
  }: OutputOf<typeof overviewOperations.inbox>,
  context: Context,
): string | string[] {
  const age = (time: number | undefined) => plainAgo(time, context.now());
  const taskRow = ({ name, branch, slug, label, priority, since }: Named<TaskRow>): Cell[] => [
    branch ? `${name} (${branch})` : name,
    ['bold', slug],
    ['dim', age(since?.at)],
    withPriority({ label, priority }),
  ];
  function reviewRow(row: Inbox['review'][number]): Cell[] {
    const notes = [rowFacts(row), row.isOverdue && paint('yellow', 'waiting')].filter(Boolean).join('  ');
    return notes ? [...taskRow(row), notes] : taskRow(row);
  }
  function blockedRow(row: Named<TaskRow>): Cell[] {
    const question = row.blocker ?? row.progress;
    return question ? [...taskRow(row), question] : taskRow(row);
  }
  const staleRow = ({ name, branch, reason, since, edits = 0, task }: Named<Stale>): Cell[] => [
    branch ? `${name} (${branch})` : name,
    ['bold', task?.slug ?? ''],
    ['dim', age(since)],
    ['yellow', reason],
    task?.label ?? `${count(edits, 'edit')} with no task`,
  ];
  const messageRow = ({ name, slug = '', at, reason = 'no-session', text }: MessageRow): Cell[] => [
    name,
    ['bold', slug],
    ['dim', age(at)],
    ['yellow', WHY_UNDELIVERED[reason]],
    shorten(oneLine(text), 200),
  ];
  const sections = Object.entries({
    'Waiting for you': agents.map((agent) => waitingRow(agent, context.now())),
    'To review': review.map(reviewRow),
    'Blocked on you': blocked.map(blockedRow),
    'Not delivered': undelivered.map(messageRow),
    Proposals: proposals.map(({ name, id, at, title }): Cell[] => [name, ['bold', id], ['dim', age(at)], title]),
    'Not landed': withoutUndelivered(unlanded, undelivered).map((row) => unlandedRow(row, context.now())),
    Landed: removable.map(removableRow),
    Stale: stale.map(staleRow),
    'To repair': broken.map(({ name, message }): Cell[] => [name, ['red', message]]),
    'In other tools': sources.map(({ name, ref, title }): Cell[] => [name, ['bold', ref], oneLine(title)]),
  }).filter(([, rows]) => rows.length > 0);
  const lines = sections.flatMap(([title, rows]) => [
    '',
    paint('bold', `${title} (${rows.length})`),
    ...table(rows, '  '),
  ]);
  return lines.length > 0 ? lines.slice(1) : 'Nothing is waiting for you.';
}

const hidden = ['version', 'digest'];

export const commands = {
  inbox: command(overviewOperations.inbox, { examples: ['inbox', 'inbox --json'], print: inboxLines }),

  diff: command(workOperations.diff, {
    words: ['slug'],
    examples: ['diff refund-api', 'diff refund-api --since-review', 'diff refund-api --json'],
    print: diffLines,
    json: diffJson,
    isPaged: true,
  }),

  accept: command(operations.accept, {
    words: ['slug', 'words...'],
    examples: ['accept refund-api', 'accept refund-api "Tried it on staging"', 'accept refund-api --land merge'],
    hidden,
    asks: true,
    run: acceptAsShown,
  }),

  'send-back': command(operations['send-back'], {
    words: ['slug', 'text...'],
    examples: ['send-back refund-api "A second refund must not pass the total"'],
    hidden,
  }),
  answer: command(operations.answer, {
    words: ['slug', 'text...'],
    examples: ['answer tax-rates "Use the 2027 table"'],
    hidden,
  }),
  tell: command(messageOperations.tell, {
    words: ['slug', 'text...'],
    examples: ['tell refund-api "Leave the old endpoint as it is"'],
  }),
  drop: command(operations.drop, {
    words: ['slug', 'reason...'],
    examples: ['drop tax-rates "No longer needed"'],
    hidden,
  }),
  reopen: command(operations.reopen, { words: ['slug'], examples: ['reopen refund-api'], hidden }),
  commit: command(commitOperations.commit, {
    words: ['message...'],
    examples: ['commit', 'commit "Sign off the refund API"'],
  }),
};
