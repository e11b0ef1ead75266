import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startInterrupted } from '../support/crash';
import { filesIn, read, write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { SIGNED, tempFolder, waitingPair } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { bin, ledgerbar, start } from '../support/processes';
import { newWorkspace, watching } from '../support/workspace';

const everythingIn = (root) => [readdirSync(root, { recursive: true }).sort(), filesIn(root)];
const slugsOf = async ({ run }) => (await run('list')).tasks.map(({ slug }) => slug);
const OWNER = { caller: 'terminal' };

describe('a folder that is not a ledger', () => {
  const own = [
    ['todo.md', '# Todo\n\n- [ ] milk\n'],
    ['todo.md', '# Queue\n\n- [todo] milk\n'],
    ['tasks.md', '# Tasks\n\n- [ ] milk\n'],
    ['tasks/milk.md', '# Milk\n'],
    ['ideas.txt', 'Milk\n'],
  ];
  const uses = [['list'], ['add', { slug: 'a', title: 'A' }], ['note', { note: 'x' }], ['doctor', { fix: true }]];

  it.each(own)('with a hand-written _todo/%s is refused by init, and never touched', async (path, text) => {
    const { root, attempt } = ledgerAt(tempFolder());
    write(root, `_todo/${path}`, text);
    const before = everythingIn(root);

    expect((await attempt('init')).message).toContain(`${join(root, '_todo', path)} is not part of a ledger`);
    for (const args of uses) expect((await attempt(...args)).code).toBe('no-ledger');
    expect(everythingIn(root)).toEqual(before);
  });

  it.each([...own, ['tasks/milk.md', '---\nstatus: todo\n---\n']])('with todo/%s is passed by', async (path, text) => {
    const { root, run } = ledgerAt(tempFolder());
    write(root, `todo/${path}`, text);
    const before = everythingIn(join(root, 'todo'));
    await run('init');
    for (const args of uses) await run(...args);
    expect(everythingIn(join(root, 'todo'))).toEqual(before);
  });

  it('but a file is refused by init', async () => {
    const { root, attempt } = ledgerAt(tempFolder());
    write(root, '_todo', 'Milk\n');
    expect((await attempt('init')).message).toContain('_todo is not part of a ledger');
  });

  it.each(['.gitkeep', 'todo.md', 'context/language'])('and holds only an empty %s becomes one', async (path) => {
    const { root, run } = ledgerAt(tempFolder());
    write(root, `_todo/${path}`, '');
    expect((await run('init')).created).toBe(true);
  });
});

it.skipIf(process.platform === 'win32')('an init that crashed at any step can be run again', async () => {
  for (let step = 1, code = null; code === null; step++) {
    const ledger = ledgerAt(tempFolder());
    const env = { CRASH_AT: step, CRASH_ON: '^(rename|mkdir)' };
    ({ code } = await startInterrupted(ledger.root, ['init', '--language', 'zh'], env).done);
    await ledger.run('init');
    expect((await ledger.run('doctor')).errors, `step ${step}`).toEqual([]);
  }
});

describe.each(['_todo', 'todo'])('a real ledger in %s', (name) => {
  async function keepingOnly(kept) {
    const ledger = await waitingPair();
    await ledger.run('add', { slug: 'old', title: 'Old' });
    await ledger.run('complete', { slug: 'old', ...SIGNED });
    for (const path of Object.keys(filesIn(join(ledger.root, '_todo')))) {
      if (!path.startsWith(kept)) rmSync(join(ledger.root, '_todo', path));
    }
    renameSync(join(ledger.root, '_todo'), join(ledger.root, name));
    return ledger;
  }

  it.each(['tasks/', 'archived/', 'tasks.md', 'todo.md', 'context/log.md'])('opens with only %s', async (kept) => {
    const { root, run } = await keepingOnly(kept);
    await run('note', { note: 'Still here' });
    expect(read(root, `${name}/context/log.md`)).toContain('Still here');
  });

  it('opens with task files and empty views', async () => {
    const ledger = await keepingOnly('tasks/');
    for (const view of ['tasks.md', 'todo.md']) write(ledger.root, `${name}/${view}`, '');
    expect(await slugsOf(ledger)).toEqual(['p', 'c']);
  });
});

describe.skipIf(process.platform === 'win32')('a linked ledger folder', () => {
  async function linked(place = () => join(tempFolder(), 'notes')) {
    const ledger = await waitingPair();
    const link = join(ledger.root, '_todo');
    const target = place(ledger.root);
    renameSync(link, target);
    symlinkSync(target, link);
    return { ...ledger, link, target, trust: (input) => ledger.attempt('trust', { link, ...input }, OWNER) };
  }

  it('is followed only while the owner trusts it', async () => {
    const { root, target, attempt, trust } = await linked();
    const before = filesIn(target);
    for (const args of [['list'], ['init'], ['note', { note: 'x' }]]) {
      expect((await attempt(...args)).reason.id).toBe('repos.untrusted-link');
    }
    expect(filesIn(target)).toEqual(before);

    await trust();
    expect((await ledgerbar(root, 'add', 'a', 'Through the link')).code).toBe(0);
    expect(read(target, 'tasks/a.md')).toContain('Through the link');
    expect(await agentOf({ root }).start()).toContain('Through the link');

    await trust({ remove: true });
    expect((await attempt('list')).code).toBe('unsafe-path');
    await expect(agentOf({ root }, 'two').start()).rejects.toThrow('ledgerbar trust');
    expect((await trust({ remove: true })).code).toBe('not-found');
  });

  it('is shown and watched by the app from the moment it is trusted, until that is withdrawn', async () => {
    const { workspace, repository, ledger, shared } = await newWorkspace();
    vi.stubEnv('LEDGERBAR_HOME', shared.home);
    onTestFinished(() => vi.unstubAllEnvs());
    const link = join(ledger.root, '_todo');
    const target = join(tempFolder(), 'notes');
    const eventually = (look) => expect.poll(look, { timeout: 10_000, interval: 10 });
    renameSync(link, target);
    symlinkSync(target, link);
    await watching(workspace);
    await eventually(() => repository.summary().status).toBe('unreadable');
    // The watchers' first readings must be over, or one of them would find the trust.
    await sleep(300);

    await ledger.run('trust', { link }, OWNER);
    await eventually(() => repository.summary().status).toBe('ready');
    await ledger.run('add', { slug: 'a', title: 'A' });
    await eventually(() => repository.rows).toMatchObject([{ slug: 'a' }]);
    await ledger.run('trust', { link, remove: true }, OWNER);
    await eventually(() => repository.rows).toEqual([]);
  });

  it.each(['_todo', '_todo/context'])('is not read by hooks if %s becomes a link during a turn', async (path) => {
    const { root } = await waitingPair();
    const agent = agentOf({ root }, randomUUID());
    await agent.start();
    const outside = await waitingPair();
    await outside.run('note', { note: 'Private' }, { now: () => Date.parse('2099-01-02T03:04:05Z') });
    rmSync(join(root, path), { recursive: true });
    symlinkSync(join(outside.root, path), join(root, path));

    await agent.edit();

    expect(Object.values(filesIn(process.env.LEDGERBAR_HOME)).join()).not.toContain('2099-01-02');
  });

  it('is no longer trusted once it leads elsewhere', async () => {
    const { link, target, attempt, trust } = await linked();
    await trust();
    rmSync(link);
    symlinkSync((await linked()).target, link);
    expect((await attempt('list')).code).toBe('unsafe-path');
    expect((await trust({ target })).code).toBe('changed');
  });

  it('shares one lock with every other link to it', async () => {
    const { target, trust, run } = await linked();
    const other = ledgerAt(tempFolder());
    symlinkSync(target, join(other.root, '_todo'));
    await trust();
    await trust({ link: join(other.root, '_todo') });
    write(target, '.ledgerbar/lock/owner', JSON.stringify({ host: 'elsewhere', boot: '' }));
    expect((await other.attempt('note', { note: 'x' }, { waitMs: 0 })).code).toBe('locked');
    await expect(run('note', { note: 'x' }, { waitMs: 0 })).rejects.toThrow('locked');
  });

  it('needs no trust to lead to a ledger in the repository', async () => {
    const ledger = await linked((root) => join(root, 'plans'));
    await ledger.run('add', { slug: 'a', title: 'A' });
    expect(existsSync(join(ledger.target, 'tasks/a.md'))).toBe(true);
  });

  it.each(['inside', 'outside'])('to an empty folder %s the repository needs trust for init', async (side) => {
    const { root, attempt, run } = ledgerAt(tempFolder());
    const target = join(side === 'inside' ? root : tempFolder(), 'notes');
    mkdirSync(target);
    symlinkSync(target, join(root, '_todo'));
    expect((await attempt('init')).reason.id).toBe('repos.untrusted-link');
    expect(readdirSync(target)).toEqual([]);

    await run('trust', { link: '_todo' }, OWNER);
    await run('init');
    expect(readdirSync(target)).toContain('tasks.md');
  });

  it('cannot be trusted by an agent, even with --yes', async () => {
    const { root, attempt } = await linked();
    expect(await ledgerbar(root, 'trust', '_todo', '--yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Only the owner can do that, at a terminal.'),
    });
    expect((await attempt('list')).ok).toBe(false);
  });

  it.skipIf(process.platform !== 'linux').each([
    ['', 'y', true],
    ['', 'n', false],
    ['--yes', 'n', true],
  ])('is shown to the owner by trust %s, answered "%s"', async (flag, answer, isTrusted) => {
    const { root, target, attempt } = await linked();
    const command = `'${process.execPath}' '${bin()}' trust _todo/ ${flag}`;
    const { stdout } = await start('script', ['-qec', command, '/dev/null'], { cwd: root, input: `${answer}\n` }).done;
    expect([stdout, (await attempt('list')).ok]).toEqual([expect.stringContaining(target), isTrusted]);
  });

  it.each(['context', 'tasks', '.ledgerbar', 'tasks/p.md'])(
    'is not the same as a link at %s, which is neither followed nor offered for trust',
    async (path) => {
      const { root, attempt } = await waitingPair();
      const link = join(root, '_todo', path);
      const outside = tempFolder();
      renameSync(link, join(outside, 'moved'));
      symlinkSync(join(outside, 'moved'), link);
      const before = everythingIn(outside);

      expect((await attempt('trust', { link }, OWNER)).message).toContain('No link inside a ledger');
      const { message } = await attempt('note', { slug: 'p', note: 'x' });
      expect(message).toContain('symbolic link');
      expect(message).not.toContain('trust');
      expect(everythingIn(outside)).toEqual(before);
    },
  );
});
