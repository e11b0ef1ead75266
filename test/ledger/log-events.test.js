import { expect, it } from 'vitest';
import { formatEvent, parseEvent } from '../../main/ledger/format/log-event';
import { read } from '../support/folders';
import { readAsOriginal } from '../support/grammar';
import { waitingPair } from '../support/ledger';

const ENTRIES = [
  ['todo_init', { kind: 'created' }],
  ['todo_add a [todo] — A → b', { kind: 'added', slug: 'a', state: 'todo', text: 'A → b' }],
  ['todo_status JIRA-1 → review', { kind: 'moved', slug: 'JIRA-1', state: 'review' }],
  ['todo_dependency a → todo', { kind: 'followed', slug: 'a', state: 'todo' }],
  ['todo_describe a — $& {text}', { kind: 'described', slug: 'a', text: '$& {text}' }],
  ['todo_edit a — goal, files', { kind: 'edited', slug: 'a', text: 'goal, files' }],
  ['todo_feedback a (panel) — One\nTwo', { kind: 'feedback', slug: 'a', via: 'panel', text: 'One\nTwo' }],
  ['todo_note a — b archived — completed', { kind: 'note', slug: 'a', text: 'b archived — completed' }],
  ['a archived — completed', { kind: 'completed', slug: 'a' }],
  ['a archived — dropped: No', { kind: 'dropped', slug: 'a', text: 'No' }],
  ['todo_remove a — Twice', { kind: 'removed', slug: 'a', text: 'Twice' }],
  ['todo_reopen a (terminal)', { kind: 'reopened', slug: 'a', via: 'terminal' }],
  ['todo_undo a (panel)', { kind: 'undone', slug: 'a', via: 'panel' }],
  ['checkpoint: Half way', { kind: 'checkpoint', text: 'Half way' }],
  [
    '[turn 2] 5 tools (3 write-class); state advanced 1x (codex)',
    { kind: 'turn', number: 2, tools: 5, writes: 3, text: 'state advanced 1x', host: 'codex' },
  ],
  [
    '[turn 1] 4 tools (3 write-class); no ledger update this turn',
    { kind: 'turn', number: 1, tools: 4, writes: 3, text: 'no ledger update this turn' },
  ],
  ['doctor: repaired 1 file', { kind: 'repaired', files: 1 }],
  ['doctor: repaired 3 files', { kind: 'repaired', files: 3 }],
  ['doctor: moved here from tasks.md: - x: y', { kind: 'rescued', file: 'tasks.md', text: '- x: y' }],
  ['doctor: a merge replaced this checkpoint:\nOld', { kind: 'superseded', text: 'Old' }],
  [
    'The change logged as #3, #4 was interrupted and not finished. Its text is in _todo/x.',
    { kind: 'interrupted', refs: '#3, #4', file: '_todo/x' },
  ],
  ['Tests pass', { kind: 'note', text: 'Tests pass' }],
  ['\\n is a line break', { kind: 'note', text: '\\n is a line break' }],
  ['todo_status a → finished', { kind: 'note', text: 'todo_status a → finished' }],
  ['\\todo_status a → review', { kind: 'note', text: 'todo_status a → review' }],
  ['\\\\checkpoint: x', { kind: 'note', text: '\\checkpoint: x' }],
];

it.each(ENTRIES)('reads and writes %j', (text, event) => {
  expect(parseEvent(text)).toEqual(event);
  expect(formatEvent(event)).toBe(text);
});

it('reads an entry that was wrapped, and leaves out what an entry quotes', () => {
  expect(parseEvent('todo_status a →\ndoing')).toEqual({ kind: 'moved', slug: 'a', state: 'doing' });
  const edited = { kind: 'edited', slug: 'a', text: 'goal' };
  expect(parseEvent(formatEvent({ ...edited, replaced: { goal: 'Old' } }))).toEqual(edited);
});

it('names a note’s task in an entry that the original plugin reads', async () => {
  const { root, run } = await waitingPair();
  await run('note', { slug: 'p', note: 'Half done' });
  expect(read(root, '_todo/context/log.md')).toMatch(/\[#4\] todo_note p — Half done\n$/);
  expect(readAsOriginal(root).ids).toEqual([1, 2, 3, 4]);
});
