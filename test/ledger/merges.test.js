import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { editorArguments } from '../../main/desktop/editor-arguments';
import { wordMessage } from '../../main/text/message';
import { commitAll, filesIn, git, read, rewrite, write } from '../support/folders';
import { newLedger, SIGNED, tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { ownCopyAt } from '../support/own-copy';

const START = Date.parse('2026-03-02T09:00:00Z');
const TASK = '_todo/tasks/p.md';
const ARCHIVE = '_todo/archived/p.md';
const LOG = '_todo/context/log.md';

/** A committed ledger with the task `p`. `at` runs an operation some minutes after the start. */
async function repository({ style = 'merge', crlf = false, goal } = {}) {
  const ledger = await newLedger({ now: () => START });
  const { root, run } = ledger;
  await run('add', { slug: 'p', title: 'P', status: 'doing', goal });
  // Without its rule, git leaves markers in the log too.
  rmSync(join(root, '_todo/.gitattributes'));
  if (crlf) for (const [path, text] of Object.entries(filesIn(root))) write(root, path, text.replaceAll('\n', '\r\n'));
  commitAll(root);
  git(root, 'config', 'merge.conflictStyle', style);
  const at = (minutes, name, input, caller = 'agent') =>
    run(name, input, { now: () => START + minutes * 60_000, caller });
  return { ...ledger, at, note: (minutes, note) => at(minutes, 'note', { slug: 'p', note }) };
}

/** Makes two sets of changes from the same commit, and brings them together in a way that git cannot finish. */
async function collide({ root }, how, first, second) {
  git(root, 'checkout', '-b', 'side');
  await second();
  if (how === 'stash') git(root, 'stash', '--include-untracked');
  else commitAll(root);
  git(root, 'checkout', 'main');
  await first();
  commitAll(root);
  expect(() => git(root, ...(how === 'stash' ? ['stash', 'pop'] : [how, 'side']))).toThrow();
}

const notesIn = (text) => [...text.matchAll(/^- 2026-03-\d\d (.*?)\r?$/gm)].map((match) => match[1]);
const shown = ({ sides }) => sides.map(({ label, lines }) => [wordMessage(label), ...lines]);

describe.each([
  ['merge', 'merge', false],
  ['merge', 'diff3', true],
  ['merge', 'zdiff3', false],
  ['rebase', 'merge', true],
  ['rebase', 'diff3', false],
  ['rebase', 'zdiff3', true],
  ['stash', 'merge', false],
  ['stash', 'diff3', false],
  ['stash', 'zdiff3', true],
])('after a %s in the %s style (CRLF: %s)', (how, style, crlf) => {
  it('the next write mends the views, and doctor merges the notes in time order', async () => {
    const ledger = await repository({ style, crlf });
    const { root, run, at, note } = ledger;
    const work = (name, minutes) => async () => {
      await note(minutes, `${name} early\nSame last line`);
      await at(minutes + 2, 'add', { slug: name, title: name });
      await at(minutes + 4, 'checkpoint', { summary: `Goal ${name}`, next: `Step ${name}` });
      await note(minutes + 6, `${name} late\nSame last line`);
    };
    await collide(ledger, how, work('a', 1), work('b', 2));

    await at(20, 'note', { note: 'Merged' });

    const { errors, conflicts, plan } = await run('doctor');
    expect(errors).toEqual([expect.stringMatching(/^_todo\/tasks\/p.md:\d+ has git conflict/)]);
    expect(conflicts).toEqual([]);
    expect(read(root, '_todo/context/now.md')).toMatch(
      /^## Current goal\s+Goal b\s+## Next.*\s+Step b\s+_Updated.*\s+$/,
    );
    const log = read(root, LOG).replaceAll('\r', '');
    expect(log.match(/(?<=— )\w (early|late)\n {2}Same last line$/gm).map((text) => text.split('\n')[0])).toEqual([
      'a early',
      'b early',
      'a late',
      'b late',
    ]);
    expect(log).toMatch(/\[#7\] doctor: a merge replaced this checkpoint:[^]*Goal a[^]*Step a[^]*\[#8\] Merged\n$/);

    expect((await run('doctor', { fix: true, plan })).errors).toEqual([]);
    const task = read(root, TASK);
    expect(notesIn(task)).toEqual(['a early', 'b early', 'a late', 'b late']);
    expect(task.match(/Same last line/g)).toHaveLength(4);
    expect(task.match(/noted_at.*"/g)).toEqual(['noted_at: "2026-03-02T09:08:00.000Z"']);
    for (const text of [task, read(root, LOG)]) expect(text).not.toMatch(crlf ? /[^\r]\n/ : /\r/);
  });

  // Git follows the long file to the archive and marks it. The short one it leaves in both folders.
  it.each([
    ['long', 'A line of the goal.\n'.repeat(60)],
    ['short', undefined],
  ])('a %s task closed on one side and noted on the other stays closed, with the note', async (size, goal) => {
    const ledger = await repository({ style, crlf, goal });
    const { root, run, at, note } = ledger;
    const close = async () => {
      await note(2, 'Done');
      await at(3, 'complete', { slug: 'p', ...SIGNED, evidence: 'Tests pass. '.repeat(size === 'short' ? 80 : 1) });
    };
    await collide(ledger, how, close, async () => {
      await note(1, 'Before');
      await note(4, 'After');
    });
    expect(existsSync(join(root, TASK))).toBe(size === 'short');

    expect((await run('doctor', { fix: true })).errors).toEqual([]);

    expect(existsSync(join(root, TASK))).toBe(false);
    expect(notesIn(read(root, ARCHIVE))).toEqual(['Before', 'Done', 'After']);
    expect((await run('show', { slug: 'p' })).task).toMatchObject({ completed: true, signedVia: 'agent' });
  });
});

describe('a real conflict is left as it is, and both sides are shown', () => {
  async function conflictsLeft({ root, run }) {
    const taskFiles = () => Object.entries(filesIn(root)).filter(([path]) => path.endsWith('/p.md'));
    const before = taskFiles();
    const { conflicts } = await run('doctor', { fix: true });
    expect(taskFiles()).toEqual(before);
    return conflicts;
  }

  it('for two goals', async () => {
    const ledger = await repository({ style: 'diff3' });
    const edit = (goal) => () => ledger.run('edit', { slug: 'p', goal });
    await collide(ledger, 'merge', edit('Refund all'), edit('Refund half'));

    const [conflict] = await conflictsLeft(ledger);

    expect(shown(conflict)).toEqual([
      ['Already in the checkout (HEAD)', 'Refund all'],
      ['Coming in (side)', 'Refund half'],
    ]);
    expect(read(ledger.root, conflict.file).split('\n')[conflict.line - 1]).toBe('<<<<<<< HEAD');
  });

  it('for a note that both sides reworded', async () => {
    const ledger = await repository({ style: 'zdiff3' });
    await ledger.note(1, '10 tests');
    commitAll(ledger.root);
    const reword = (words) => () => rewrite(ledger.root, TASK, (text) => text.replace('10 tests', words));
    await collide(ledger, 'merge', reword('11 tests'), reword('12 tests'));
    expect(await conflictsLeft(ledger)).toHaveLength(1);
  });

  it.each([
    ['sent back', ({ at }) => at(2, 'send-back', { slug: 'p', text: 'Not yet' }, 'terminal')],
    ['taken up again later', ({ at }) => at(9, 'note', { slug: 'p', note: 'Not yet', state: 'doing' })],
  ])('for a task closed on one side and %s on the other', async (_, dispute) => {
    const ledger = await repository();
    await ledger.at(1, 'status', { slug: 'p', state: 'review' });
    commitAll(ledger.root);
    const close = () => ledger.at(5, 'complete', { slug: 'p', ...SIGNED, evidence: 'Tests pass. '.repeat(80) });
    await collide(ledger, 'merge', close, () => dispute(ledger));

    const [closed, open] = shown((await conflictsLeft(ledger))[0]).map((lines) => lines.join('\n'));

    expect(closed).toMatch(/^Closed \(_todo\/archived\/p.md\)[^]*Close it/);
    expect(open).toMatch(/^Still open \(_todo\/tasks\/p.md\)[^]*Not yet/);
  });
});

it('keeps a move made on one side, with the notes of both', async () => {
  const ledger = await repository();
  const submit = () => ledger.at(2, 'note', { slug: 'p', note: 'Ready', state: 'review' });
  await collide(ledger, 'merge', () => ledger.note(1, 'Looked'), submit);

  expect((await ledger.run('doctor', { fix: true })).errors).toEqual([]);
  expect((await ledger.run('show', { slug: 'p' })).task).toMatchObject({ state: 'review', statusAt: START + 120_000 });
  expect(notesIn(read(ledger.root, TASK))).toEqual(['Looked', 'Ready']);
});

it('mends a worktree’s own copy while a rebase has left conflicts in it, and only then', async () => {
  const { root, note } = await repository();
  const worktree = join(tempFolder(), 'side');
  git(root, 'worktree', 'add', '-b', 'side', worktree);
  await note(1, 'In the ledger');
  commitAll(root);
  await ownCopyAt(worktree, { now: () => START }).run('note', { slug: 'p', note: 'In the copy' });
  commitAll(worktree);
  expect(() => git(worktree, 'rebase', 'main')).toThrow();
  const { run } = ledgerAt(worktree);

  expect(await run('doctor', { fix: true })).toMatchObject({ root: worktree, errors: [] });

  expect(notesIn(read(worktree, TASK))).toEqual(['In the copy', 'In the ledger']);
  expect(git(root, 'status', '--porcelain')).toBe('');
  expect((await run('doctor')).root).toBe(root);
});

it('orders notes by their day where the log does not know them, and keeps prose apart', async () => {
  const ledger = await repository();
  await ledger.note(1, 'Shared');
  commitAll(ledger.root);
  const type = (lines) => () => rewrite(ledger.root, TASK, (text) => text.replace('Shared\n', `Shared\n${lines}`));
  await collide(
    ledger,
    'merge',
    type('- 2026-03-05 Fifth\n'),
    type('- 2026-03-04 Fourth\n- 2026-03-06 Sixth\n\nProse\n'),
  );

  expect((await ledger.run('doctor', { fix: true })).errors).toEqual([]);
  expect(notesIn(read(ledger.root, TASK))).toEqual(['Shared', 'Fourth', 'Fifth', 'Sixth']);
  expect(read(ledger.root, TASK)).toContain('Sixth\n\nProse\n');
});

it('keeps once a note that both sides have, whatever the length of the markers', async () => {
  const ledger = await repository({ style: 'diff3' });
  write(ledger.root, '.git/info/attributes', '* conflict-marker-size=12\n');
  const work = (minutes, own) => async () => {
    await ledger.note(1, 'Picked');
    await ledger.note(minutes, own);
  };
  await collide(ledger, 'merge', work(3, 'Later'), work(2, 'Sooner'));

  expect((await ledger.run('doctor', { fix: true })).errors).toEqual([]);
  expect(notesIn(read(ledger.root, TASK))).toEqual(['Picked', 'Sooner', 'Later']);
  expect(read(ledger.root, LOG).match(/Picked/g)).toHaveLength(1);
});

it('gives each entry a reference that finds it, although both sides used the same numbers', async () => {
  const ledger = await repository();
  const { root, run, at } = ledger;
  const checkpoint = (minutes, summary) => () => at(minutes, 'checkpoint', { summary, next: `After ${summary}` });
  await collide(ledger, 'merge', checkpoint(1, 'Apples'), checkpoint(2, 'Pears'));
  await checkpoint(3, 'Plums')();

  const { entries } = (await run('context', { action: 'logs', limit: 3 })).data;
  expect(entries.map(({ ref }) => ref)).toEqual(['#3', 'L4', '#4']);
  expect((await run('search', { text: 'checkpoint: Pears' })).hits.map(({ id }) => id)).toContain('L4');
  expect((await run('context', { action: 'log', ref: 'L4' })).data.text).toContain('Pears');
  expect(read(root, LOG)).toMatch(/After Apples[^]*After Pears/);
  expect((await run('doctor')).errors).toEqual([]);
});

it.each([
  ['/usr/bin/code', [], 7, ['-g', '/a.md:7']],
  ['/usr/bin/code', [], undefined, ['/a.md']],
  ['/usr/bin/gedit', ['-w'], 7, ['-w', '+7', '/a.md']],
  ['/usr/bin/other', ['--at={line}', '{file}'], 7, ['--at=7', '/a.md']],
  ['/usr/bin/other', [], 7, ['/a.md']],
])('tells %s %j the line %s', (program, given, line, expected) => {
  expect(editorArguments(program, given, '/a.md', line)).toEqual(expected);
});
