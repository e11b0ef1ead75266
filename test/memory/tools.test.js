import { createHash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { userWithLedger } from '../support/user';
import { filesIn, read, write } from '../support/folders';
import { helper, node, start, times } from '../support/processes';

const FILE = '.workbuddy/memory/MEMORY.md';
const target = 'project-memory';

async function remembering(text = '# Memory\n\n## Notes\n\n- One\n') {
  const user = await userWithLedger();
  write(user.root, FILE, text);
  const key = createHash('sha1').update(join(user.root, FILE)).digest('hex').slice(0, 16);
  const tool = async (name, input, context) => {
    const reply = await user.attempt(`memory.${name}`, input, context);
    return reply.value ?? reply.code;
  };
  return { ...user, tool, key, state: join(user.folder, '.dsh/workbuddy-memory') };
}

it('checks the revision, backs up in the original’s folder, and restores', async () => {
  const { tool, root, state, key } = await remembering();
  const first = await tool('read', { target });
  expect(first.sections).toEqual([{ heading: 'Notes', level: 2, line: 3, entries: 1 }]);

  const written = await tool('append', { target, text: 'Two', expectedRevision: first.revision, operationId: 'op' });
  expect((await tool('append', { target, text: 'Two', operationId: 'op' })).duplicate).toBe(true);
  expect(
    await tool('edit', { target, section: 'Notes', match: 'One', mode: 'remove', expectedRevision: first.revision }),
  ).toBe('conflict');
  expect(read(state, `backups/${key}/${written.backup}`)).toBe(first.content);

  expect(await tool('restore', { target, name: written.backup })).toBe('revision_required');
  expect(await tool('restore', { target, name: '../../x.md', expectedRevision: written.revision })).toBe('no_revision');
  await tool('restore', { target, name: written.backup, expectedRevision: written.revision });
  expect([read(root, FILE), (await tool('list-revisions', { target })).count]).toEqual([first.content, 2]);
});

it('gives the original’s error codes, and in read-only mode refuses every write', async () => {
  const { tool, root, home } = await remembering();
  const cases = [
    ['read', { target: 'x' }, 'unknown_target'],
    ['read', { target: 'user-memory' }, 'not_found'],
    ['read', { target: 'project-daily', date: '2026-02-30' }, 'bad_date'],
    ['read', { target, section: 'Nope' }, 'no_section'],
    ['search', { query: ' ' }, 'empty_query'],
    ['append', { target, text: ' ' }, 'empty_text'],
    ['append', { target, text: 'a\nb' }, 'multiline_text'],
    ['append', { target, text: 'a', section: '' }, 'empty_heading'],
    ['edit', { target: 'project-daily', section: 'a', match: 'a' }, 'bad_target'],
    ['prune', { dryRun: false }, 'nothing_to_prune'],
  ];
  for (const [name, input, code] of cases) expect(await tool(name, input)).toBe(code);

  write(root, '.workbuddy/memory/2020-01-01.md', '- Old\n');
  write(home, 'settings.json', '{"memoryReadOnly": true}');
  const before = filesIn(root);
  const writes = {
    append: { target, text: 'a' },
    edit: { target, section: 'Notes', match: 'One', mode: 'remove' },
    'replace-section': { target, section: 'Notes', body: '' },
    restore: { target, name: 'a', expectedRevision: 'a' },
    prune: { dryRun: false },
  };
  for (const [name, input] of Object.entries(writes)) expect(await tool(name, input)).toBe('read_only');
  expect(filesIn(root)).toEqual(before);
});

it('searches in the original’s order, and prunes only old daily notes, after a preview', async () => {
  const { tool, root, folder } = await remembering('## 部署\n- 周二 Deploy\n');
  write(root, '.workbuddy/memory/2020-01-01.md', '- deploy failed\n');
  write(root, '.workbuddy/memory/archive/2020-01-01.md', 'deploy, archived\n');
  write(folder, '.workbuddy/MEMORY.md', '- I deploy late\n');
  await tool('append', { target: 'project-daily', text: 'Deployed' });
  const { hits } = await tool('search', { query: 'DEPLOY', scope: 'all' });
  expect(hits.map(({ text, section }) => `${section} ${text}`)).toEqual([
    '部署 - 周二 Deploy',
    '(top) - Deployed',
    '(top) - deploy failed',
    '(top) - I deploy late',
  ]);

  const before = filesIn(root);
  expect([(await tool('prune', {})).candidates, filesIn(root)]).toEqual([
    [{ date: '2020-01-01', name: '2020-01-01.md', bytes: 16, entries: 1 }],
    before,
  ]);
  expect((await tool('prune', { dryRun: false })).pruned).toEqual(['2020-01-01']);
  expect([read(root, '.workbuddy/memory/archive/2020-01-01-1.md'), read(root, FILE)]).toEqual([
    '- deploy failed\n',
    before[FILE],
  ]);
});

it('honours a lock in the original’s format, and reclaims a dead one', async () => {
  const { tool, state, key } = await remembering();
  const lock = (pid) =>
    write(state, `locks/${key}.lock/owner`, JSON.stringify({ pid, at: 0, host: '', token: 'theirs' }));
  lock(process.pid);
  expect(await tool('append', { target, text: 'a' }, { waitMs: 100 })).toBe('lock_timeout');

  lock(Number((await node(['-p', 'process.pid'])).stdout));
  expect(await tool('append', { target, text: 'a' }, { waitMs: 100 })).toMatchObject({ created: false });
  expect(existsSync(join(state, `locks/${key}.lock`))).toBe(false);
});

it('loses nothing to 8 appenders', async () => {
  const { root, env } = await remembering();
  const appending = (worker) =>
    JSON.stringify(times(12, (index) => ['memory', 'append', target, `w${worker}-${index}`]));
  await Promise.all(
    times(
      8,
      (worker) =>
        start(process.execPath, [helper('run-commands.cjs')], { cwd: root, env, input: appending(worker) }).done,
    ),
  );

  expect(new Set(read(root, FILE).match(/^- w.*/gm)).size).toBe(96);
});

it('keeps what was removed after later writes, and the original plugin, have cleared the recent backups', async () => {
  const { tool, root, state, key } = await remembering();
  const { backup } = await tool('edit', { target, section: 'Notes', match: 'One', mode: 'remove' });
  for (let count = 0; count < 25; count++) await tool('append', { target, text: `Later ${count}` });
  expect((await tool('list-revisions', { target })).count).toBe(21);

  rmSync(join(state, 'backups', key), { recursive: true });
  await tool('restore', { target, name: backup, expectedRevision: (await tool('read', { target })).revision });
  expect(read(root, FILE)).toContain('- One');
});

it('finds an entry by a start that had to be escaped, and refuses a NUL', async () => {
  const { tool, root } = await remembering();
  await tool('append', { target, text: '2026. We moved' });
  expect((await tool('search', { query: '2026. We' })).hits).toHaveLength(1);
  const edit = { root, id: target, base: '', line: 1, endLine: 0, text: 'a\0b' };
  expect(await tool('save', edit, { caller: 'panel' })).toBe('invalid_structure');
});

it('lists a folder that has memory and no ledger', async () => {
  const { run, folder } = await userWithLedger();
  write(folder, `code/notes/${FILE}`, '- A\n');
  write(folder, '.workbuddy/memory/a_memory.md', '');
  expect((await run('repos.scan', { path: folder })).added).toEqual([join(folder, 'code/notes')]);
});
