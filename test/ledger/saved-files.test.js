import {
  chmodSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { filesIn, read, rewrite, write } from '../support/folders';
import { SIGNED, taskOf, tempFolder, waitingPair } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';

const everyFile = (root, change) => {
  for (const path of Object.keys(filesIn(root))) if (path.endsWith('.md')) rewrite(root, path, change);
};

describe('files as people save them', () => {
  // Each has a change to every file, and something that must still hold in one of them after more writes.
  it.each([
    ['a byte order mark (fault 12)', (text) => `\uFEFF${text}`, 'tasks/c.md', /^\uFEFF---\nslug/],
    ['CRLF (fault 13)', (text) => text.replaceAll('\n', '\r\n'), 'tasks/c.md', /^([^\n]*\r\n)+$/],
    ['CRLF in the log (fault 13)', (text) => text.replaceAll('\n', '\r\n'), 'context/log.md', /^([^\n]*\r\n)+$/],
    ['no final newline', (text) => text.trimEnd(), 'tasks.md', /\)$/],
    ['unquoted values', (text) => text.replace(/^(\w+): "(.*)"$/gm, '$1: $2'), 'tasks/c.md', /^status: todo$/m],
    ['single quotes', (text) => text.replaceAll('"', "'"), 'tasks/c.md', /^status: 'todo'$/m],
    [
      'comments, unknown keys and a block list (fault 15)',
      (text) => text.replace('depends_on: ["p"]', '# why\nk8s: yes\ndepends_on:\n  - p # first'),
      'tasks/c.md',
      /# why\nk8s: yes\ndepends_on:\n {2}- p # first\n/,
    ],
    [
      'other cases',
      (text) => text.replace(/\bblocked\b/g, 'Blocked').replaceAll('[Details]', '[details]'),
      'tasks.md',
      /\[details\]/,
    ],
    ['no-break spaces', (text) => text.replace(/^(#+) /gm, '$1\u00a0'), 'tasks/c.md', /#\u00a0Progress\n\n- /],
    ['a hyphen for the dash', (text) => text.replaceAll('** — ', '** - '), 'tasks.md', /\[todo\] \*\*c\*\* - C/],
    ['star bullets', (text) => text.replace(/^- /gm, '* '), 'todo.md', /^\* \[todo\] c$/m],
    [
      'prose around the rows (fault 17)',
      (text) => text.replace('# Task index', '$&\n\nAsk first.\n- [ ] my own list'),
      'tasks.md',
      /Ask first\.\n- \[ \] my own list/,
    ],
    [
      'other date spellings',
      (text) => text.replace(/^updated: "(\d+)-(\d+)-(\d+)"/m, 'updated: $1/$2/$3'),
      'tasks/c.md',
      /^updated: \d{4}-/m,
    ],
  ])('%s', async (_, change, path, kept) => {
    const ledger = await waitingPair();
    const { root, run } = ledger;
    const clean = [await run('list'), await taskOf(ledger, 'c'), (await run('show', { slug: 'c' })).body];
    everyFile(root, change);
    expect([await run('list'), await taskOf(ledger, 'c'), (await run('show', { slug: 'c' })).body]).toEqual(clean);

    await run('note', { slug: 'c', note: 'Still waiting', state: 'blocked' });
    expect((await run('complete', { slug: 'p', ...SIGNED })).released).toEqual(['c']);

    expect(read(root, `_todo/${path}`)).toMatch(kept);
    expect((await run('doctor')).errors).toEqual([]);
  });

  it.skipIf(process.platform === 'win32')('keeps a file’s mode', async () => {
    const { root, run } = await waitingPair();
    chmodSync(join(root, '_todo/tasks/p.md'), 0o640);
    await run('status', { slug: 'p', state: 'doing' });
    expect(statSync(join(root, '_todo/tasks/p.md')).mode & 0o777).toBe(0o640);
  });

  it.each([
    [
      'is not valid UTF-8',
      (path) => write(path, '', Buffer.from('---\ntitle: caf\xe9\nstatus: todo\n---\n', 'latin1')),
    ],
    ['is over the limit of 4 MB', (path) => truncateSync(path, 5 * 2 ** 20)],
  ])('never rewrites a task that %s, and still lists the rest', async (cause, spoil) => {
    const { root, run, attempt } = await waitingPair();
    spoil(join(root, '_todo/tasks/p.md'));
    const before = filesIn(root, 'latin1');

    expect((await attempt('status', { slug: 'p', state: 'doing' })).message).toContain(cause);
    expect((await run('doctor', { fix: true })).errors).toEqual([
      `_todo/tasks/p.md:1 ${cause}${cause.includes('UTF') ? '. Save it as UTF-8' : ''}`,
    ]);
    expect((await run('list')).tasks.map(({ slug }) => slug)).toEqual(['p', 'c']);
    expect((await run('search', { text: 'c' })).hits[0].id).toBe('c');
    expect(filesIn(root, 'latin1')).toEqual(before);
  });

  it('refuses more than 100,000 tasks without opening them', async () => {
    const { root, attempt } = await waitingPair();
    for (let index = 0; index < 99_999; index++) writeFileSync(join(root, `_todo/tasks/t${index}.md`), '');
    expect(await attempt('doctor')).toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('100000 tasks'),
    });
  });

  it('refuses a log over its limit without reading it', async () => {
    const { root, attempt } = await waitingPair();
    truncateSync(join(root, '_todo/context/log.md'), 257 * 2 ** 20);
    expect(await attempt('note', { note: 'x' })).toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('256 MB'),
    });
  });
});

describe('what is not the ledger’s', () => {
  it('leaves an unrelated todo folder alone (fault 16)', async () => {
    const { root, attempt } = ledgerAt(tempFolder());
    const own = { 'todo/tasks.md': '- [ ] milk\n', 'todo/todo.md': 'Mine\n' };
    for (const [path, text] of Object.entries(own)) write(root, path, text);

    for (const args of [['snapshot'], ['add', { slug: 'a', title: 'A' }]]) {
      expect((await attempt(...args)).code).toBe('no-ledger');
    }
    expect(filesIn(root)).toEqual(own);
  });

  it('uses a ledger in todo beside an empty _todo (fault 18)', async () => {
    const { root, run } = await waitingPair();
    renameSync(join(root, '_todo'), join(root, 'todo'));
    mkdirSync(join(root, '_todo'));

    expect((await run('list')).tasks).toHaveLength(2);
    expect(filesIn(join(root, '_todo'))).toEqual({});
  });

  it('takes no path for a slug (faults 21 and 22)', async () => {
    const { root, run, attempt } = await waitingPair();
    write(root, 'README.md', '- Outcome: completed\n- Evidence: x\n- Sign-off: y\n');
    const before = filesIn(root);
    const inputs = {
      show: {},
      status: { state: 'doing' },
      describe: { description: 'x' },
      note: { note: 'x' },
      complete: SIGNED,
      remove: { reason: 'x' },
      reopen: {},
    };

    for (const [name, input] of Object.entries(inputs)) {
      expect((await attempt(name, { slug: '../../README', ...input }, { caller: 'terminal' })).code, name).toBe(
        'invalid',
      );
    }
    expect((await run('context', { action: 'task', slug: '../../README' })).status).toBe('invalid');
    expect(filesIn(root)).toEqual(before);
  });

  it.skipIf(process.platform === 'win32').each([
    ['context/now.md', 'file', 'checkpoint', { summary: 'x' }],
    ['context/log.md', 'file', 'note', { note: 'x' }],
    ['tasks/a.md', 'dangling', 'add', { slug: 'a', title: 'A' }],
    ['tasks', '', 'add', { slug: 'a', title: 'A' }],
    ['.ledgerbar', '', 'note', { note: 'x' }],
  ])('does not write through a link at %s (fault 23)', async (path, target, operation, input) => {
    const { root, attempt } = await waitingPair();
    const outside = tempFolder();
    write(outside, 'file', 'Mine\n');
    rmSync(join(root, '_todo', path), { recursive: true, force: true });
    symlinkSync(join(outside, target), join(root, '_todo', path));

    expect((await attempt(operation, input)).ok).toBe(false);
    expect([filesIn(outside), existsSync(join(outside, 'lock'))]).toEqual([{ file: 'Mine\n' }, false]);
  });
});
