import { join } from 'node:path';
import { expect, it } from 'vitest';
import { commitAll, git, read, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { acceptAsOwner } from '../support/ledger';
import { HOUR, newWorkspace } from '../support/workspace';

const OWNER = { caller: 'panel' };

async function withTasks(...slugs) {
  const { clock, ledger } = await newWorkspace();
  for (const slug of slugs) await ledger.run('add', { slug, title: slug });
  async function later(...call) {
    clock.time += 1500;
    return ledger.run(...call);
  }
  async function newsAfter(since) {
    const { lines } = await ledger.run('panel.news', { since }, OWNER);
    return lines.map(({ slug, kind, text }) => [slug, kind, text]);
  }
  return { clock, ledger, later, newsAfter };
}

it('gives one line for each task that finished, asked or got stuck, and none for what the owner did', async () => {
  const { clock, ledger, later, newsAfter } = await withTasks('old', 'done', 'asks', 'stuck', 'busy', 'mine', 'again');
  await later('submit', { slug: 'old', summary: 'Seen already' });
  await later('submit', { slug: 'again', summary: 'Seen already' });
  await later('ask', { slug: 'asks', question: 'Seen already?' });
  const since = clock.time;
  await later('note', { slug: 'done', note: 'Halfway', state: 'doing' });
  await later('submit', { slug: 'done', summary: 'All green' });
  await later('ask', { slug: 'asks', question: 'Which key?' });
  await later('edit', { slug: 'stuck', blocker: 'Upstream is down' });
  await later('status', { slug: 'stuck', state: 'blocked' });
  await later('note', { slug: 'busy', note: 'Reading', state: 'doing' });
  await later('add', { slug: 'next', title: 'next', depends_on: ['busy'] });
  await later('status', { slug: 'mine', state: 'review' }, OWNER);
  await acceptAsOwner(ledger, 'again');
  await later('reopen', { slug: 'again' }, OWNER);

  expect(await newsAfter(since)).toEqual([
    ['stuck', 'stuck', 'Upstream is down'],
    ['asks', 'asked', 'Which key?'],
    ['done', 'finished', 'All green'],
  ]);
});

it('says who wrote each Progress entry and when, and guesses neither for one written by hand', async () => {
  const { clock, ledger, later } = await withTasks();
  write(ledger.root, '_todo/tasks/a.md', '---\ntitle: A\nstatus: todo\n---\n\n## Progress\n\n- 2026-03-01 By hand\n');
  const start = clock.time;
  await later('note', { slug: 'a', note: 'Same\nwords' }, OWNER);
  await later('note', { slug: 'a', note: 'Same\nwords' }, { env: { CODEX_THREAD_ID: 'one' } });
  await later('note', { slug: 'a', note: 'From a script' });

  const { body } = await ledger.run('panel.task', { slug: 'a' }, OWNER);
  expect(body.progress.map(({ by, hostName, at }) => [by, hostName, at])).toEqual([
    [undefined, undefined, undefined],
    ['owner', undefined, start + 1500],
    ['agent', 'Codex', start + 3000],
    ['agent', undefined, start + 4500],
  ]);
});

it('tells once of a task that has stalled', async () => {
  const { clock, later, newsAfter } = await withTasks('a');
  await later('status', { slug: 'a', state: 'doing' });
  clock.time += 47 * HOUR;
  const since = clock.time;
  expect(await newsAfter(since)).toEqual([]);

  clock.time += 2 * HOUR;
  expect(await newsAfter(since)).toEqual([['a', 'stuck', '']]);
  expect(await newsAfter(clock.time)).toEqual([]);
});

it('gives one line to a task that also has a copy in a worktree', async () => {
  const { ledger, later, newsAfter } = await withTasks('a');
  git(ledger.root, 'init', '-q', '-b', 'main');
  commitAll(ledger.root);
  const work = join(tempFolder(), 'work');
  git(ledger.root, 'worktree', 'add', '-b', 'work', work);
  await later('submit', { slug: 'a', summary: 'Done here' });
  const submitted = read(ledger.root, '_todo/tasks/a.md');
  write(work, '_todo/tasks/a.md', submitted.replace('Done here', 'Done there'));
  expect(await newsAfter(0)).toHaveLength(1);
});

it('finds the task of a note that was logged without one, unless several have its words', async () => {
  const { clock, ledger, later } = await withTasks('a', 'b');
  await later('note', { slug: 'a', note: 'Only here' });
  for (const slug of ['a', 'b']) await later('note', { slug, note: 'In both' });
  for (const note of ['Only here', 'In both']) await later('note', { note });
  clock.time += 24 * HOUR;
  await later('note', { note: 'Only here' });

  const { entries } = await ledger.run('panel.activity', {}, OWNER);
  expect(entries.slice(0, 3).map(({ slug }) => slug)).toEqual([undefined, undefined, 'a']);
});

it('says that a task asked when its blocker is a question for the owner', async () => {
  const { clock, later, newsAfter } = await withTasks('keys');
  const since = clock.time;
  await later('edit', { slug: 'keys', blocker: 'Which day is safe for an outage?' });
  await later('status', { slug: 'keys', state: 'blocked' });

  expect(await newsAfter(since)).toEqual([['keys', 'asked', 'Which day is safe for an outage?']]);
});
