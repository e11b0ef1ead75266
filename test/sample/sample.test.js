import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { planAlerts } from '../../main/notifications/alerts';
import { defaultSettings } from '../../main/settings/schema';
import { Workspace } from '../../main/workspace/model/workspace';
import { waitsIn } from '../../main/workspace/queries/waits';
import { agentIn, authorsOf, repositoryWith } from '../support/agents-at-work';
import { commitAll, copyFiles, filesIn, git, projectRoot, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { watching } from '../support/workspace';

vi.setConfig({ testTimeout: 120_000 });
afterEach(() => vi.unstubAllEnvs());

/** An owner with one repository of their own. */
async function newOwner() {
  const own = await repositoryWith({ 'a.txt': 'a\n' });
  const at = (root, caller = 'panel') => ({ ...ledgerAt(root, { ...own.context, cwd: root, caller }), now: Date.now });
  const addSample = async () => at((await own.run('sample.add')).root);
  return { own, at, addSample, folder: own.folder, home: own.home };
}

async function alertsOf({ context }, before = {}) {
  const workspace = new Workspace({ ...context, thresholds: () => defaultSettings });
  await workspace.refresh();
  const { repositories } = workspace;
  const circumstances = { settings: defaultSettings, now: Date.now() + 60_000, isOnScreen: () => false };
  return planAlerts({ repositories, agents: waitsIn(workspace).agents }, before, circumstances);
}

async function expectStory(sample) {
  expect(git(sample.root, 'log', '--format=%s').trim().split('\n')).toHaveLength(3);
  expect(await authorsOf(sample, 'free-shipping')).toMatchObject({
    'src/orders.js': [
      'shared',
      '-  return SHIPPING; own',
      '+  const isFree = subtotal(order) > 5000; own',
      '+  return isFree ? 0 : SHIPPING; own',
      '+  const left = order.paid - order.refunded; refund-limit',
      expect.stringMatching(/cents are left.* refund-limit$/),
    ],
  });
  const diffOf = (slug) => sample.run('diff', { slug }, { caller: 'terminal' });
  expect(await diffOf('refund-limit')).toMatchObject({ round: 2, checks: [{ outcome: 'passed', editedSince: false }] });
  expect(await diffOf('free-shipping')).toMatchObject({
    round: 1,
    checks: [{ outcome: 'failed', editedSince: false }],
  });
}

it('tells its story, under its label', async () => {
  const sample = await (await newOwner()).addSample();
  const name = 'shop (sample)';

  await expectStory(sample);
  expect(await sample.run('inbox')).toMatchObject({
    blocked: [{ slug: 'sales-tax', name }],
    proposals: [{ title: 'Record a reason with each refund', name }],
    undelivered: [],
    stale: [],
  });
  const { agents } = await sample.run('agents');
  expect(agents.map(({ status }) => status)).toEqual(['waiting', 'working', 'idle', 'idle']);
  for (const agent of agents) expect(agent).toMatchObject({ name, hostName: 'Sample agent' });
  expect(JSON.stringify(await sample.run('memory.read', { target: 'project-memory' }))).toContain('whole cents');
  // The recorded outcomes are the true ones.
  const exitCodeOf = (...files) => spawnSync(process.execPath, ['--test', ...files], { cwd: sample.root }).status;
  expect([exitCodeOf('test/refund.test.js'), exitCodeOf()]).toEqual([0, 1]);
});

it('is made whatever the owner’s git and settings say, and writes nothing outside Ledgerbar’s home', async () => {
  const { own, addSample, folder, home } = await newOwner();
  const config = tempFolder();
  write(config, 'ignore', '*.js\n*.md\n');
  write(config, 'attributes', '* binary\n');
  write(config, 'hooks/pre-commit', '#!/bin/sh\nexit 1\n');
  chmodSync(join(config, 'hooks/pre-commit'), 0o755);
  const settings = {
    'commit.gpgSign': 'true',
    'gpg.program': join(config, 'missing'),
    'user.useConfigOnly': 'true',
    'core.autocrlf': 'true',
    'core.safecrlf': 'true',
    'core.excludesFile': join(config, 'ignore'),
    'core.attributesFile': join(config, 'attributes'),
    'core.hooksPath': join(config, 'hooks'),
    'init.templateDir': config,
  };
  for (const setting of Object.entries(settings)) git(config, 'config', '--file', 'gitconfig', ...setting);
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(config, 'gitconfig'));
  write(home, 'settings.json', JSON.stringify({ pinnedRoot: own.root, memoryStateFolder: join(folder, 'memory') }));
  const ledger = filesIn(join(own.root, '_todo'));

  await expectStory(await addSample());

  expect(filesIn(join(own.root, '_todo'))).toEqual(ledger);
  expect(readdirSync(folder)).toEqual(['state']);
});

it.skipIf(process.platform === 'win32')('says that git is missing, and leaves nothing', async () => {
  const { own, home } = await newOwner();
  // An empty PATH would not do, since git is looked for in the usual folders too.
  const programs = tempFolder();
  write(programs, 'git', '#!/bin/sh\nexit 1\n');
  chmodSync(join(programs, 'git'), 0o755);
  vi.stubEnv('PATH', programs);

  const reply = await own.attempt('sample.add');

  expect(reply.message).toContain('git was not found');
  expect(existsSync(join(home, 'sample-workspace'))).toBe(false);
});

it('is made once, keeps what the owner did in it, and is made anew if its folder is gone', async () => {
  const { addSample } = await newOwner();
  const [sample] = await Promise.all([addSample(), addSample()]);
  await sample.run('add', { slug: 'mine', title: 'Mine' });

  await addSample();
  expect((await sample.attempt('show', { slug: 'mine' })).ok).toBe(true);

  rmSync(sample.root, { recursive: true });
  await expectStory(await addSample());
});

it('does not list what is said to its made-up agents as undelivered', async () => {
  const sample = await (await newOwner()).addSample();
  await sample.run('send-back', { slug: 'free-shipping', text: 'Exactly $50 counts' });
  await sample.run('answer', { slug: 'sales-tax', text: 'By address' });
  await sample.run('tell', { slug: 'export-orders', text: 'As CSV' });

  const { messages } = await sample.run('message.list');
  const open = messages.filter(({ state }) => state !== 'delivered');
  expect(open.map(({ state }) => state)).toEqual(['in-sample', 'in-sample', 'in-sample']);
  expect((await sample.run('inbox')).undelivered).toEqual([]);
});

it('raises no notification, and stays apart from real agents', async () => {
  const { own, at, addSample } = await newOwner();
  const sample = await addSample();
  await sample.run('send-back', { slug: 'free-shipping', text: 'Exactly $50 counts' });
  const agent = await agentIn(own, 'real');
  await agent.start('refund-limit');
  await agent.submit('refund-limit');
  await at(own.root).run('tell', { slug: 'refund-limit', text: 'Real words' });
  const { messages } = await sample.run('message.list');
  const handOver = (text, session) =>
    sample.attempt('message.hand-over', { id: messages.find((message) => message.text === text).id, session });
  const refusalOf = async (reply) => (await reply).reason?.id;

  expect((await alertsOf(own)).alerts).toMatchObject([{ repo: own.root, reason: 'review' }]);
  expect(await refusalOf(sample.attempt('start.open', { slug: 'export-orders' }))).toBe('sample.no-start');
  expect(await refusalOf(sample.attempt('agent.resume', { id: 'ledgerbar-sample-2' }))).toBe('hosts.cannot-resume');
  expect(await refusalOf(handOver('Exactly $50 counts', 'real'))).toBe('sample.no-hand-over');
  expect(await refusalOf(handOver('Real words', 'ledgerbar-sample-1'))).toBe('sample.no-hand-over');

  const told = JSON.stringify(await agent.send('SessionStart', { source: 'startup' }));
  expect(told).toContain('Real words');
  expect(told).not.toMatch(/shipping|\$50|whole cents|Record a reason/);
  expect((await own.run('parked.list', { scope: 'all' })).items).toEqual([]);
  const showFromAfar = (slug, caller) => at(tempFolder(), caller).attempt('show', { slug, root: undefined });
  expect((await showFromAfar('refund-limit', 'terminal')).value.root).toBe(own.root);
  expect((await showFromAfar('sales-tax', 'terminal')).value.root).toBe(sample.root);
  expect((await showFromAfar('sales-tax', 'agent')).ok).toBe(false);
});

it('is removed with all that was recorded about it, and nothing else', async () => {
  const { own, at, addSample, folder } = await newOwner();
  async function useAsOwner({ run }) {
    const { version } = await run('show', { slug: 'refund-limit' });
    await run('accept', { slug: 'refund-limit', version, land: 'commit' });
    const { item } = await run('parked.add', { kind: 'todo', title: 'Look again' });
    await run('parked.queue', { id: item.id });
    for (const text of ['One', 'Two']) await run('memory.append', { target: 'project-memory', section: 'Notes', text });
  }
  // The log of memory writes is another program's too, and is only ever added to. `pinned` holds only a signal.
  const kept = () => Object.entries(filesIn(folder)).filter(([path]) => !/operations\.jsonl|pinned.latest/.test(path));
  const agent = await agentIn(own, 'real');
  await agent.start('refund-limit');
  await agent.write('b.txt', 'b\n');
  await agent.shell('npm test', () => undefined);
  await agent.submit('refund-limit');
  await useAsOwner(at(own.root));
  await own.run('inbox');
  const before = kept();

  const sample = await addSample();
  await useAsOwner(sample);
  await sample.run('agent.reply', { id: 'ledgerbar-sample-4', text: 'Keep it short' });
  const [proposal] = (await sample.run('inbox')).proposals;
  await sample.run('parked.decide', { id: proposal.id, decision: 'approve' });
  symlinkSync(own.root, join(sample.root, 'link'), 'junction');
  await sample.run('sample.remove');

  expect(kept()).toEqual(before);
  expect(existsSync(join(own.root, 'b.txt'))).toBe(true);
});

it('labels and removes the sample of 0.1.0, even inside a repository of the owner’s', async () => {
  const { own, at, folder, home } = await newOwner();
  write(folder, '.gitignore', 'state\n');
  commitAll(folder);
  await at(folder).run('init');
  await at(folder, 'agent').run('claim', { slug: 'dotfiles', title: 'Dotfiles' });
  const fixture = join(projectRoot, 'test/support/busy-workspace/billing-api');
  const old = copyFiles(fixture, join(home, 'sample-workspace/billing-api'));
  const namesake = copyFiles(fixture, join(tempFolder(), 'sample-workspace/billing-api'));
  for (const path of [old, namesake]) await own.run('repos.add', { path });
  const names = async () => (await own.run('repos')).repos.map(({ name }) => name).filter((name) => /bill/.test(name));
  const reviews = filesIn(join(home, 'review'));

  expect(await names()).toEqual(['billing-api', 'billing-api (sample)']);
  const plan = await alertsOf(own, { [`review\n${old}\nrefund-api`]: { episode: 1, seenAt: Date.now() } });
  expect([...new Set(plan.alerts.map(({ repo }) => repo))]).toEqual([namesake]);
  expect(Object.keys(plan.notified).filter((key) => key.includes(old))).toEqual([]);

  await own.run('sample.remove');

  expect(await names()).toEqual(['billing-api']);
  expect([existsSync(old), existsSync(namesake)]).toEqual([false, true]);
  expect(filesIn(join(home, 'review'))).toEqual(reviews);
});

it('has its proposal come and go in a running app when a command adds and removes it', async () => {
  const { own } = await newOwner();
  const workspace = new Workspace({ ...own.context, thresholds: () => defaultSettings });
  await watching(workspace);
  const titles = () => workspace.parked.items.map(({ title }) => title);

  await own.run('sample.add');
  await expect.poll(titles, { timeout: 30_000 }).toContain('Record a reason with each refund');
  await own.run('sample.remove');
  await expect.poll(titles, { timeout: 30_000 }).toEqual([]);
});
