import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { taskLines } from '../../main/cli/print-task';
import { Ledger } from '../../main/ledger/ledger';
import { filesIn, read, rewrite, write } from '../support/folders';
import { acceptAsOwner, newLedger, SIGNED, taskOf, waitingPair } from '../support/ledger';

const PANEL = { caller: 'panel' };
const LOG = '_todo/context/log.md';
const STATES = ['todo', 'doing', 'blocked', 'review'];

const withoutLog = (root) => ({ ...filesIn(root), [LOG]: undefined });
const dropAsOwner = ({ run }, slug) => run('drop', { slug, reason: 'No' }, PANEL);
/** As the original plugin and 0.1.0 would have written the file. */
const forgetKey = (root, path, key) => rewrite(root, path, (text) => text.replace(new RegExp(`^${key}:.*\n`, 'm'), ''));

describe('undo', () => {
  it.each(STATES)('of a drop from %s restores every byte, and the log keeps both events', async (state) => {
    const ledger = await waitingPair();
    await ledger.run('status', { slug: 'p', state });
    const before = withoutLog(ledger.root);

    await ledger.run('undo', { token: (await dropAsOwner(ledger, 'p')).undo }, PANEL);

    expect(withoutLog(ledger.root)).toEqual(before);
    expect(read(ledger.root, LOG)).toMatch(/p archived — dropped: No\n.*todo_undo p \(panel\)\n/);
    expect((await ledger.run('doctor')).errors).toEqual([]);
  });

  it('of an accept restores the task and those it released, however they were saved', async () => {
    const ledger = await waitingPair();
    await ledger.run('add', { slug: 'free', title: 'Freed by hand', depends_on: ['p'], status: 'todo' });
    await ledger.run('status', { slug: 'p', state: 'review' });
    for (const slug of ['p', 'c']) {
      rewrite(ledger.root, `_todo/tasks/${slug}.md`, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n  `);
    }
    const before = withoutLog(ledger.root);
    const { undo: token, released } = await acceptAsOwner(ledger, 'p', 'Good');
    expect(released).toEqual(['c']);

    expect((await ledger.attempt('undo', { token })).code).toBe('forbidden');
    await ledger.run('undo', { token }, PANEL);
    expect(withoutLog(ledger.root)).toEqual(before);
    expect((await ledger.attempt('undo', { token }, PANEL)).code).toBe('changed');
  });

  it.each([
    ['a released task was started', ({ run }) => run('status', { slug: 'c', state: 'doing' })],
    ['a new task counts on it', ({ run }) => run('add', { slug: 'new', title: 'New', depends_on: ['p'] })],
    ['its record was edited', ({ root }) => rewrite(root, '_todo/archived/p.md', (text) => `${text}\nMine\n`)],
    ['it was reopened', ({ run }) => run('reopen', { slug: 'p' }, PANEL)],
  ])('is refused once %s', async (_, change) => {
    const ledger = await waitingPair();
    await ledger.run('status', { slug: 'p', state: 'review' });
    const { undo: token } = await acceptAsOwner(ledger, 'p');
    await change(ledger);
    const before = filesIn(ledger.root);

    expect((await ledger.attempt('undo', { token }, PANEL)).code).toBe('changed');
    expect(filesIn(ledger.root)).toEqual(before);
  });

  it('does not leave a task waiting for one that has been completed since', async () => {
    const ledger = await waitingPair();
    const { undo: token } = await dropAsOwner(ledger, 'c');
    await ledger.run('complete', { slug: 'p', ...SIGNED });

    expect((await ledger.attempt('undo', { token }, PANEL)).code).toBe('changed');
    expect((await ledger.run('reopen', { slug: 'c' }, PANEL)).state).toBe('todo');
  });
});

describe('reopen', () => {
  it.each(STATES)('returns a task dropped from %s there, by its file or else by the log', async (state) => {
    const ledger = await newLedger();
    for (const slug of ['by-log', 'by-file']) {
      await ledger.run('add', { slug, title: slug, status: 'doing' });
      await ledger.run('status', { slug, state });
      await dropAsOwner(ledger, slug);
    }
    forgetKey(ledger.root, '_todo/archived/by-log.md', 'dropped_from');
    rewrite(ledger.root, LOG, (text) => text.replace(/^.*by-file.*\n/gm, ''));

    for (const slug of ['by-log', 'by-file']) {
      await ledger.run('reopen', { slug }, PANEL);
      expect((await taskOf(ledger, slug)).state, slug).toBe(state);
    }
  });

  it('brings back the feedback that a dropped task had not dealt with', async () => {
    const ledger = await newLedger();
    await ledger.run('add', { slug: 'a', title: 'A', status: 'review' });
    await ledger.run('send-back', { slug: 'a', text: 'Use cents' }, PANEL);
    await dropAsOwner(ledger, 'a');
    await ledger.run('reopen', { slug: 'a' }, PANEL);

    expect((await taskOf(ledger, 'a')).feedback.text).toBe('Use cents');
  });

  it('is the owner’s, and returns a completed task to review', async () => {
    const { run, attempt } = await waitingPair();
    await run('complete', { slug: 'p', ...SIGNED });

    expect((await attempt('reopen', { slug: 'p' })).code).toBe('forbidden');
    expect(await run('reopen', { slug: 'p' }, { caller: 'terminal' })).toMatchObject({
      state: 'review',
      blocked: ['c'],
    });
  });
});

describe('remove', () => {
  const histories = {
    'has been in review': async ({ root, run }) => {
      await run('status', { slug: 'a', state: 'review' });
      await run('status', { slug: 'a', state: 'todo' });
      forgetKey(root, '_todo/tasks/a.md', 'left_review_at');
    },
    'was reopened': async (ledger) => {
      await dropAsOwner(ledger, 'a');
      await ledger.run('reopen', { slug: 'a' }, PANEL);
    },
    'holds the owner’s words': ({ run }) => run('answer', { slug: 'a', text: 'Green' }, PANEL),
    'is closed': (ledger) => dropAsOwner(ledger, 'a'),
  };

  it.each(Object.keys(histories))('of a task that %s is the owner’s', async (reason) => {
    const ledger = await newLedger();
    await ledger.run('add', { slug: 'a', title: 'A', status: 'blocked' });
    await histories[reason](ledger);
    const before = filesIn(ledger.root);

    expect((await ledger.attempt('remove', { slug: 'a', reason: 'x' })).message).toContain(`a ${reason}, so only`);
    expect(filesIn(ledger.root)).toEqual(before);

    await ledger.run('remove', { slug: 'a', reason: 'x' }, PANEL);
    await ledger.run('add', { slug: 'a', title: 'Another task with that slug' });
    expect((await ledger.attempt('remove', { slug: 'a', reason: 'Added by mistake' })).ok).toBe(true);
  });

  it.each([
    ['note', { note: 'Mine' }],
    ['describe', { description: 'Mine' }],
    ['edit', { goal: 'Mine' }],
    ['add', { slug: 'b', title: 'Mine' }],
  ])('is refused to an agent after the owner’s %s', async (operation, input) => {
    const { run, attempt } = await newLedger();
    await run('add', { slug: 'a', title: 'A' });
    const { slug } = await run(operation, { slug: 'a', ...input }, PANEL);

    expect((await attempt('remove', { slug, reason: 'x' })).message).toContain('holds the owner’s words');
  });

  it('is refused to an agent after a review that the log does not know of', async () => {
    const { root, run, attempt } = await newLedger();
    await run('add', { slug: 'a', title: 'A' });
    rewrite(root, '_todo/tasks/a.md', (text) => text.replace('"todo"', '"review"'));
    await run('status', { slug: 'a', state: 'todo' });

    expect((await attempt('remove', { slug: 'a', reason: 'x' })).message).toContain('has been in review');
  });

  it('is not opened up by a note that imitates the log', async () => {
    const ledger = await newLedger();
    await ledger.run('add', { slug: 'a', title: 'A' });
    await histories['has been in review'](ledger);
    await ledger.run('note', { note: 'todo_add a [todo] — A' });

    expect((await ledger.attempt('remove', { slug: 'a', reason: 'x' })).code).toBe('forbidden');
  });

  it('keeps the whole file in one log entry', async () => {
    const { root, run } = await newLedger();
    await run('add', { slug: 'a', title: 'A' });
    const text = `---\nslug: a\nstatus: todo\n---\n\n## Goal\n\n- 2027-01-01 00:00:00 [#99] todo_status b → review\n  - nested`;
    write(root, '_todo/tasks/a.md', `${text}\n`);
    expect((await run('remove', { slug: 'a', reason: 'Twice' })).message).toContain(`kept in ${LOG}`);
    await run('note', { note: 'Next' });

    expect(new Ledger(root, '_todo').log().slice(-2)).toMatchObject([
      { text: ['todo_remove a — Twice', 'Replaced task:', '```', text, '```'].join('\n') },
      { text: 'Next' },
    ]);
  });

  it('keeps the label of a task whose file is lost', async () => {
    const { root, run } = await newLedger();
    await run('add', { slug: 'a', title: 'A' });
    await run('describe', { slug: 'a', description: 'Only in the index' });
    rmSync(join(root, '_todo/tasks/a.md'));
    await run('remove', { slug: 'a', reason: 'Lost' });

    expect(read(root, LOG)).toContain('todo_remove a — Lost\n  Replaced task:\n  ```\n  Only in the index\n');
  });
});

it('records and announces an agent’s send-back as relayed', async () => {
  const ledger = await newLedger();
  await ledger.run('add', { slug: 'a', title: 'A', status: 'review' });

  expect((await ledger.run('send-back', { slug: 'a', text: 'More' })).message).toContain('relayed by an agent');
  expect(taskLines(await ledger.run('show', { slug: 'a' })).join('\n')).toMatch(/Relayed by an agent:.* More/);
});
