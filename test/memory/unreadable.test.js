import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MemoryPlaces } from '../../main/memory/places';
import { setTrust } from '../../main/repos/trusted-links';
import { readSettings } from '../../main/settings/settings';
import { filesIn, read, write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { userWithLedger } from '../support/user';
import { wordMessage } from '../../main/text/message';

/** The panel is sent messages, and words them itself. */
const wordMessages = (_key, value) => (value?.id && value.params ? wordMessage(value) : value);

const FOLDER = '.workbuddy/memory';
const FILE = `${FOLDER}/MEMORY.md`;
const target = 'project-memory';

async function userWithMemory() {
  const user = await userWithLedger();
  write(user.folder, '.workbuddy/MEMORY.md', '- Readable note\n');
  vi.stubEnv('LEDGERBAR_HOME', user.home);
  onTestFinished(() => vi.unstubAllEnvs());
  return user;
}

/** All that the agent and the owner are told. */
async function reports(user) {
  const search = await user.run('memory.search', { query: 'note', scope: 'all' });
  const context = await agentOf(user).start();
  expect([search.hits.map(({ text }) => text), context.includes('Readable note')]).toEqual([['- Readable note'], true]);
  const status = await user.run('memory.status', {});
  const panel = await user.run('memory.files', { root: user.root, everywhere: false }, { caller: 'panel' });
  const everything = await user.run('search', { text: 'note' });
  return [context, ...[search, everything, status, panel].map((report) => JSON.stringify(report, wordMessages))];
}

it.each([
  ['Windows-1252', Buffer.from('- note café', 'latin1'), 'not valid UTF-8'],
  ['UTF-16', Buffer.from('\uFEFF- note', 'utf16le'), 'not valid UTF-8'],
  ['UTF-16 with no BOM', Buffer.from('- note', 'utf16le'), 'as UTF-16 does'],
  ['too large', Buffer.from('- note\n'.repeat(400_000)), 'over the limit of 2 MB'],
])('names a file that is %s everywhere, and leaves it alone', async (_, bytes, cause) => {
  const user = await userWithMemory();
  write(user.root, FILE, bytes);

  for (const report of await reports(user)) expect(report).toContain(cause);
  expect((await user.attempt('memory.append', { target, text: 'a' })).message).toContain(cause);
  expect(filesIn(user.root, null)[FILE].equals(bytes)).toBe(true);
});

it.skipIf(process.platform === 'win32' || process.getuid() === 0).each([FILE, FOLDER, '.workbuddy'])(
  'names %s when it may not be read',
  async (path) => {
    const user = await userWithMemory();
    write(user.root, FILE, '- note\n');
    chmodSync(join(user.root, path), 0);
    try {
      for (const report of await reports(user)) expect(report).toContain('permission denied');
    } finally {
      chmodSync(join(user.root, path), 0o700);
    }
  },
);

describe.skipIf(process.platform === 'win32')('a link', () => {
  function link(root, path, to) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    symlinkSync(to, join(root, path));
  }

  it.each([
    [FILE, '../../private/memory/MEMORY.md'],
    [FILE, '../../private/missing'],
    [FILE, 'MEMORY.md'],
    [`${FOLDER}/2020-01-01.md`, '../../private/memory/MEMORY.md'],
    [FOLDER, '../private/memory'],
    ['.workbuddy', 'private'],
    ['.workbuddy', 'missing'],
  ])('at %s to %s is named and not followed', async (path, to) => {
    const user = await userWithMemory();
    const hidden = { 'memory/1999-09-09.md': 'Secret note\n', 'memory/MEMORY.md': 'Secret note\n' };
    for (const [name, text] of Object.entries(hidden)) write(user.root, `private/${name}`, text);
    link(user.root, path, to);

    for (const report of await reports(user)) {
      expect(report).toContain(`${path} is a symbolic link`);
      expect(report).not.toMatch(/Secret|1999-09-09|Daily note:/);
    }
    const file = path.includes('2020') ? { target: 'project-daily', date: '2020-01-01' } : { target };
    expect((await user.attempt('memory.append', { ...file, text: 'a' })).code).toBe('unreadable');
    await user.attempt('memory.prune', { dryRun: false });
    expect(filesIn(join(user.root, 'private'))).toEqual(hidden);
    expect(new MemoryPlaces(readSettings(user.home), user.env).watchedFolders(user.root).join()).not.toContain(
      'private',
    );
  });

  it('is not followed to archive notes', async () => {
    const user = await userWithMemory();
    write(user.root, `${FOLDER}/2020-01-01.md`, '- Old\n');
    link(user.root, `${FOLDER}/archive`, '../..');
    expect((await user.attempt('memory.prune', { dryRun: false })).message).toContain('archive is a symbolic link');
    expect(read(user.root, `${FOLDER}/2020-01-01.md`)).toBe('- Old\n');
  });

  it('is followed once the owner trusts it, and in the user’s own folder', async () => {
    const user = await userWithMemory();
    write(user.root, 'NOTES.md', '## Notes\n- Shared\n');
    link(user.root, FILE, '../../NOTES.md');
    await setTrust(user.home, join(user.root, FILE), join(user.root, 'NOTES.md'));
    write(user.folder, 'dotfiles/me.md', 'Likes tea\n');
    link(user.folder, '.workbuddy/USER.md', '../dotfiles/me.md');

    await user.run('memory.append', { target, text: 'More' });
    expect(read(user.root, 'NOTES.md')).toBe('## Notes\n- Shared\n- More\n');
    expect(await agentOf(user).start()).toMatch(/- More[^]*Likes tea/);
  });
});
