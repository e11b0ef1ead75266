import { appendFileSync, chmodSync, cpSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { FolderChanges } from '../../main/fs/folder-changes';
import { Ledger } from '../../main/ledger/ledger';
import { TaskCache } from '../../main/ledger/task-cache';
import { commitAll } from '../support/folders';
import { newLedger, SIGNED, tempFolder } from '../support/ledger';

const isLinux = process.platform === 'linux';
const taskText = (title, status = 'todo', more = '') => `---\ntitle: "${title}"\nstatus: "${status}"\n${more}---\n`;
const waitingFor = (slug) => taskText('Waits', 'blocked', `depends_on: ["${slug}"]\nblocker_cause: "dependency"\n`);

/** A ledger that is large enough to be cached, and has been. */
async function cachedLedger(prepare = () => undefined) {
  const taskCache = new TaskCache();
  onTestFinished(() => taskCache.close());
  const { root, run } = await newLedger({ taskCache });
  const path = (name) => join(root, '_todo', name);
  mkdirSync(path('tasks'), { recursive: true });
  for (let index = 0; index < 200; index++) writeFileSync(path(`tasks/t${index}.md`), taskText('Old'));
  prepare(path);
  const write = () => run('note', { slug: 't0', note: 'More' });
  await write();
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
    const first = (await taskCache.open(onDisk())).heads();
    writeFileSync(path('tasks/t1.md'), taskText('New'));
    const second = (await taskCache.open(onDisk())).heads();
    expect([...second.keys()].filter((slug) => second.get(slug) !== first.get(slug))).toEqual(['t1']);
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
    expect((await taskCache.open(onDisk())).contents('tasks')).toEqual(onDisk().contents('tasks'));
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

  it('sees an edit through a hard link', async () => {
    const link = join(tempFolder(), 'link.md');
    const { write, rowOf } = await cachedLedger((path) => linkSync(path('tasks/t1.md'), link));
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

describe.runIf(isLinux)('the changes in a folder', () => {
  function followed(folder) {
    const changes = new FolderChanges();
    onTestFinished(() => changes.close());
    expect(changes.follow(folder)).toBe(true);
    return changes;
  }

  it('are unknown once the system may have dropped some', async () => {
    const folder = tempFolder();
    const names = ['a', 'b'].map((name) => join(folder, name));
    for (const path of names) writeFileSync(path, '');
    const changes = followed(folder);
    const limit = Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'));
    // The system joins two events in a row for one file.
    for (let count = 0; count <= limit; count++) chmodSync(names[count % 2], 0o600);
    writeFileSync(join(folder, 'missed'), '');
    expect(await changes.take(folder)).toBeUndefined();
  });

  it('are unknown after the folder was removed and made again', async () => {
    const folder = join(tempFolder(), 'tasks');
    mkdirSync(folder);
    const changes = followed(folder);
    rmSync(folder, { recursive: true });
    mkdirSync(folder);
    expect(await changes.take(folder)).toBeUndefined();
  });

  it('are not followed on a file system that is not known to report them all', () => {
    expect(new FolderChanges().follow('/proc/self')).toBe(false);
  });
});
