import * as prettier from 'prettier';
import { describe, expect, it } from 'vitest';
import { filesIn, read, rewrite, write } from '../support/folders';
import { readAsOriginal } from '../support/grammar';
import { acceptAsOwner, SIGNED, waitingPair } from '../support/ledger';
import { userWithLedger } from '../support/user';

const CONFLICT = '<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> other\n';
const listed = async ({ run }) => (await run('list')).tasks.map(({ state, slug }) => `${state} ${slug}`);

it('follows a status edited by hand, in every reader, and mends the views with the next write', async () => {
  const ledger = await waitingPair();
  const { root, run } = ledger;
  rewrite(root, '_todo/tasks/p.md', (text) => text.replace('status: "todo"', 'status: review'));

  expect(await listed(ledger)).toEqual(['blocked c', 'review p']);
  expect((await run('snapshot')).snapshot).toContain('Awaiting review (1): p');
  expect(await run('context', { action: 'overview' })).toMatchObject({
    status: 'inconsistent',
    data: { review: ['p'] },
  });

  await run('note', { note: 'Unrelated' });
  expect((await run('doctor')).errors).toEqual([]);
});

it('releases a dependent that was blocked by hand', async () => {
  const { root, run } = await waitingPair();
  await run('status', { slug: 'c', state: 'todo' });
  rewrite(root, '_todo/tasks/c.md', (text) => text.replace('status: "todo"', 'status: blocked'));
  expect((await run('complete', { slug: 'p', ...SIGNED })).released).toEqual(['c']);
});

describe('a task file named by hand', () => {
  it.each(['JIRA-123', 'fix_login', 'v1.2', '修复登录'])('%s.md is a task like any other', async (slug) => {
    const ledger = await userWithLedger();
    const { root, run } = ledger;
    write(root, `_todo/tasks/${slug}.md`, '---\ntitle: By hand\nstatus: review\n---\n');
    write(root, '_todo/tasks/README.md', 'One file for each task.\n');

    expect(await run('list')).toMatchObject({ tasks: [{ slug, state: 'review' }], problems: [] });
    expect(await run('inbox')).toMatchObject({ review: [{ slug }], broken: [] });
    await run('send-back', { slug, text: 'Again' }, { caller: 'panel' });
    expect((await run('snapshot')).snapshot).toContain(`- ${slug}, marked as sent back`);
    // The original plugin hides every task when it meets a row that it cannot read.
    expect(read(root, '_todo/tasks.md')).not.toContain(slug);
    await run('status', { slug, state: 'review' });
    await acceptAsOwner(ledger, slug);
    expect((await run('doctor')).summary).toBe('OK  tasks=0 archived=1 queue=0, no errors');
  });

  it('keeps its slug from a new task in another case', async () => {
    const { root, attempt } = await waitingPair();
    write(root, '_todo/tasks/JIRA-1.md', '---\nstatus: todo\n---\n');
    expect((await attempt('add', { slug: 'jira-1', title: 'J' })).code).toBe('exists');
  });
});

describe('rows', () => {
  const title = 'Retry failed webhooks with backoff and alert the on-call engineer after five tries';
  const formatted = (text) => prettier.format(text, { parser: 'markdown', proseWrap: 'always' });
  const hardWrapped = (text) => text.replace(' and alert', '\nand alert').replace('→ [', '→\n[');

  it.each([formatted, hardWrapped])('are read and moved whole after %o', async (wrap) => {
    const ledger = await waitingPair();
    const { root, run } = ledger;
    await run('add', { slug: 'a', title });
    write(root, '_todo/tasks.md', await wrap(read(root, '_todo/tasks.md')));
    expect((await run('doctor')).errors).toEqual([]);

    await run('status', { slug: 'a', state: 'review' });
    expect(read(root, '_todo/tasks.md')).toMatch(/\n\n(- \[.*\.md\)\n){3}$/);
    expect(readAsOriginal(root).states.a).toBe('review');
    expect(read(root, '_todo/context/log.md')).not.toContain('moved here');
  });

  it('take their notes along, and leave them in the log at the end', async () => {
    const { root, run } = await waitingPair();
    rewrite(root, '_todo/tasks.md', (text) => text.replace('(tasks/p.md)\n', '$&  - ask legal\n'));
    rewrite(root, '_todo/todo.md', (text) => text.replace('] p', '] p (after the freeze)'));
    await run('status', { slug: 'p', state: 'review' });
    expect(read(root, '_todo/tasks.md')).toMatch(/tasks\/c\.md\)\n.*tasks\/p\.md\)\n {2}- ask legal\n$/);
    expect(read(root, '_todo/todo.md')).toContain('- [review] p\n- [blocked] c\n');

    await run('complete', { slug: 'p', ...SIGNED });
    expect(read(root, '_todo/context/log.md')).toMatch(/after the freeze[^]*ask legal/);
  });
});

describe('doctor and the inbox agree', () => {
  const append = (path, text) => (root) => rewrite(root, `_todo/${path}`, (old) => old + text);
  const asUtf16 = (path) => (root) => write(root, `_todo/${path}`, Buffer.from(`\uFEFF# Context log\n`, 'utf16le'));

  it.each([
    ['context/now.md', 'conflict markers', append('context/now.md', CONFLICT)],
    ['context/log.md', 'conflict markers', append('context/log.md', CONFLICT)],
    ['archived/done.md', 'conflict markers', append('archived/done.md', CONFLICT)],
    ['tasks/next.md', 'conflict markers', append('tasks/next.md', CONFLICT)],
    ['context/log.md', 'UTF-8', asUtf16('context/log.md')],
    ['context/now.md', 'UTF-8', asUtf16('context/now.md')],
    ['tasks/notes.MD', 'not read as a task', (root) => write(root, '_todo/tasks/notes.MD', 'x')],
    [
      'tasks/next.md',
      'predecessors are completed',
      (root) => {
        for (const path of ['tasks/next.md', 'tasks.md', 'todo.md']) {
          rewrite(root, `_todo/${path}`, (text) => text.replace(/review(?="|\] \W*next)/, 'blocked'));
        }
      },
    ],
  ])('that %s has a problem: %s', async (file, cause, spoil) => {
    const { root, run } = await userWithLedger();
    await run('add', { slug: 'done', title: 'Done' });
    await run('add', { slug: 'next', title: 'Next', depends_on: ['done'] });
    await run('add', { slug: 'other', title: 'Other', status: 'review' });
    await run('complete', { slug: 'done', ...SIGNED });
    await run('status', { slug: 'next', state: 'review' });
    spoil(root);
    const before = filesIn(root, 'latin1');

    const { errors } = await run('doctor');
    const { broken, review } = await run('inbox');
    expect(errors).toEqual([expect.stringMatching(new RegExp(`^_todo/${file}:\\d+ .*${cause}`))]);
    expect(broken.map(({ message }) => message)).toEqual(errors);
    const reviews = file === 'tasks/next.md' ? ['other'] : ['next', 'other'];
    expect(review.map(({ slug }) => slug).sort()).toEqual(reviews);
    expect((await run('context', { action: 'overview' })).data.review).toEqual(reviews);
    expect((await run('search', { text: 'other', all: true })).hits.map(({ id }) => id)).toContain('other');
    expect(filesIn(root, 'latin1')).toEqual(before);
  });

  it('and every reader names a log that cannot be read', async () => {
    const { root, run } = await waitingPair();
    asUtf16('context/log.md')(root);
    const cause = expect.stringContaining('log.md');
    expect(await run('context', { action: 'logs' })).toMatchObject({ status: 'error', diagnostics: [cause] });
    expect(await run('context', { action: 'overview' })).toMatchObject({
      status: 'inconsistent',
      diagnostics: [cause],
    });
    expect((await run('search', { text: 'p' })).unreadable).toEqual([cause]);
    expect((await run('snapshot')).snapshot).toMatch(/⚠ .*log\.md/);
  });
});
