import { appendFileSync, cpSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { isOnLocalDisk } from '../../main/fs/local-disk';
import { Ledger } from '../../main/ledger/ledger';
import { TaskCache } from '../../main/ledger/task-cache';
import { commitAll } from '../support/folders';
import { newLedger, SIGNED, tempFolder } from '../support/ledger';

const isLinux = process.platform === 'linux';
const taskText = (title, status = 'todo', more = '') => `---\ntitle: "${title}"\nstatus: "${status}"\n${more}---\n`;
const waitingFor = (slug) => taskText('Waits', 'blocked', `depends_on: ["${slug}"]\nblocker_cause: "dependency"\n`);

/** A ledger whose files were cached as if they had been written a minute before. */
async function cachedLedger(prepare = () => undefined) {
  let ahead = 60_000;
  const taskCache = new TaskCache(() => Date.now() + ahead);
  const { root, run } = await newLedger({ taskCache });
  const path = (name) => join(root, '_todo', name);
  mkdirSync(path('tasks'), { recursive: true });
  for (let index = 0; index < 200; index++) writeFileSync(path(`tasks/t${index}.md`), taskText('Old'));
  prepare(path);
  const write = () => run('note', { slug: 't0', note: 'More' });
  await write();
  ahead = 0;
  const onDisk = () => new Ledger(root, '_todo');
  const rowOf = (slug) =>
    onDisk()
      .rows('index')
      .find((row) => row.slug === slug);
  return { run, path, write, onDisk, rowOf, taskCache };
}

describe('a write with the task cache', () => {
  it.runIf(isLinux)('reads again only the files that have changed', async () => {
    const { path, onDisk, taskCache } = await cachedLedger();
    const first = taskCache.open(onDisk()).heads();
    writeFileSync(path('tasks/t1.md'), taskText('New'));
    const second = taskCache.open(onDisk()).heads();
    const reread = [...second.keys()].filter((slug) => second.get(slug) !== first.get(slug));
    // The note has just changed t0.
    expect(reread.filter((slug) => slug !== 't0')).toEqual(['t1']);
  });

  it('does not keep a file that has only just changed', async () => {
    const { path, onDisk } = await cachedLedger();
    const taskCache = new TaskCache(() => statSync(path('tasks/t1.md')).ctimeMs + 1000);
    const headNow = () => taskCache.open(onDisk()).heads().get('t1');
    expect(headNow()).not.toBe(headNow());
  });

  it('sees each edit made just before it, even one that keeps the size and the time', async () => {
    const { path, write, rowOf } = await cachedLedger();
    const { atime, mtime } = statSync(path('tasks/t1.md'));
    for (const title of ['One', 'Two', 'Six']) {
      writeFileSync(path('tasks/t1.md'), taskText(title));
      utimesSync(path('tasks/t1.md'), atime, mtime);
      await write();
      expect(rowOf('t1').label).toBe(title);
    }
  });

  it('sees files that come, go and are renamed', async () => {
    const { path, write, onDisk, taskCache } = await cachedLedger();
    writeFileSync(path('tasks/a-new.md'), taskText('New'));
    rmSync(path('tasks/t1.md'));
    renameSync(path('tasks/t2.md'), path('tasks/moved.md'));
    await write();
    const listed = onDisk().rows('index');
    expect(listed.map(({ slug }) => slug)).toEqual(onDisk().slugs());
    writeFileSync(path('tasks/no task.md'), '');
    expect(taskCache.open(onDisk()).contents('tasks')).toEqual(onDisk().contents('tasks'));
  });

  it.each(['tasks', ''])('sees the folder _todo/%s replaced, and later edits in the new one', async (name) => {
    const { path, write, rowOf } = await cachedLedger();
    const away = join(tempFolder(), 'away');
    renameSync(path(name), away);
    cpSync(away, path(name), { recursive: true });
    for (const title of ['One', 'Two']) {
      writeFileSync(path('tasks/t1.md'), taskText(title));
      await write();
      expect(rowOf('t1').label).toBe(title);
    }
  });

  it('sees an edit through a hard link that was made after the file was read', async () => {
    const link = join(tempFolder(), 'link.md');
    const { path, write, rowOf } = await cachedLedger();
    linkSync(path('tasks/t1.md'), link);
    writeFileSync(link, taskText('New'));
    await write();
    expect(rowOf('t1').label).toBe('New');
  });

  it('releases a task whose predecessor was changed by hand', async () => {
    const { run, path } = await cachedLedger((path) => writeFileSync(path('tasks/t1.md'), waitingFor('t2')));
    await run('add', { slug: 'first', title: 'First', status: 'review' });
    await run('add', { slug: 'second', title: 'Second', status: 'review' });
    expect(await run('complete', { slug: 'first', ...SIGNED })).toMatchObject({ released: [] });
    writeFileSync(path('tasks/t1.md'), waitingFor('second'));
    expect(await run('complete', { slug: 'second', ...SIGNED })).toMatchObject({ released: ['t1'] });
  });

  it('submits and closes a task with the file that it changed', async () => {
    const { run, path } = await cachedLedger();
    commitAll(path('..'));
    await run('status', { slug: 't1', state: 'doing' });
    writeFileSync(path('../work.txt'), 'Work\n');
    await run('status', { slug: 't1', state: 'review' });
    await run('complete', { slug: 't1', ...SIGNED });
    expect((await run('show', { slug: 't1' })).archive.delivery.deliverables).toEqual(['work.txt']);
  });

  it('numbers its entry after the highest, whether the log grew or was rewritten', async () => {
    const { path, write, onDisk } = await cachedLedger();
    const log = path('context/log.md');
    const lastId = () => onDisk().log().slice(-1)[0].id;
    appendFileSync(log, '- 2026-01-01 10:00:00 [#500] High\n- 2026-01-01 10:00:00 [#7] Low\n');
    await write();
    expect(lastId()).toBe(501);
    writeFileSync(log, readFileSync(log, 'utf8').replace('[#500]', '[#900]'));
    await write();
    expect(lastId()).toBe(901);
  });
});

it('keeps nothing on a file system that is not known to be local', () => {
  expect(isOnLocalDisk('/proc/self')).toBe(false);
});
