import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fingerprint } from '../../main/fs/digest';
import { handlers } from '../../main/operations/connect/handlers';
import { readSettings } from '../../main/settings/settings';
import { commitAll, copyFiles, filesIn, git, projectRoot, write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { tempFolder } from '../support/ledger';
import { bin, node } from '../support/processes';

// `version-1/` holds what a build of 0.1.0 wrote for one user. Never edit it to make a test pass.
// A name's leading dot is spelled `dot-`, so that neither git nor an agent host acts on the file.

const HOSTS = ['claude', 'codex', 'dsh', 'cursor', 'gemini'];
const BEFORE_CONNECTING = {
  '.claude/settings.json': '{\n  "model": "opus",\n  "permissions": {\n    "allow": ["Bash(ls)"]\n  }\n}\n',
  '.codex/config.toml': 'model = "x"\n\n[mcp_servers.other]\ncommand = "other"\n',
  '.cursor/mcp.json': '{}\n',
  '.dsh/cordis.patch.yml': '- insert:\n    - id: other\n      name: other\n',
};

function hostFilesIn(user) {
  const isOfHost = ([path]) => /^\.(claude|codex|dsh|cursor|gemini)\/[^/]+$/.test(path);
  return Object.fromEntries(Object.entries(filesIn(user)).filter(isOfHost));
}

function unpack(folder) {
  const backupName = (path) => createHash('sha1').update(join(folder, path)).digest('hex').slice(0, 16);
  const values = {
    folder,
    package: join(folder, 'uninstalled'),
    node: process.execPath,
    shop: fingerprint(join(folder, 'shop')),
    blog: fingerprint(join(folder, 'blog')),
    'project-memory': backupName('shop/.workbuddy/memory/MEMORY.md'),
    'user-memory': backupName('user/.workbuddy/MEMORY.md'),
  };
  const filled = (text) => text.replace(/\{\{([\w-]+)\}\}/g, (_, name) => values[name]);
  for (const [path, text] of Object.entries(filesIn(join(projectRoot, 'test/upgrade/version-1')))) {
    write(folder, filled(path).replace(/(^|\/)dot-/g, '$1.'), filled(text));
  }
}

function upgradedUser() {
  const folder = tempFolder();
  unpack(folder);
  const root = join(folder, 'shop');
  const worktree = join(folder, 'search');
  commitAll(join(folder, 'blog'));
  commitAll(root);
  git(root, 'worktree', 'add', worktree, '-b', 'search');
  copyFiles(join(folder, 'shop-search'), worktree);

  const user = join(folder, 'user');
  const env = { HOME: user, USERPROFILE: user, LEDGERBAR_HOME: join(user, 'ledgerbar') };
  async function cli(...args) {
    const { code, stdout, stderr } = await node([bin(), ...args], { cwd: root, env });
    expect({ code, stderr }, stdout).toEqual({ code: 0, stderr: '' });
    return stdout;
  }
  const json = async (...args) => JSON.parse(await cli(...args, '--json'));
  return { folder, root, worktree, user, env, cli, json };
}

// The files hold the paths and the launcher of a POSIX system.
describe.skipIf(process.platform === 'win32')('what 0.1.0 stored', () => {
  it('shows every repository, task and archive, and reading changes no ledger', async () => {
    const { cli, json, root, worktree } = upgradedUser();
    const before = [filesIn(root), filesIn(worktree)];

    expect((await json('repos')).repos.map(({ name }) => name).sort()).toEqual(['blog', 'shop']);
    const { tasks } = await json('list');
    expect(tasks).toHaveLength(6);
    expect(Object.fromEntries(tasks.map(({ slug, state }) => [slug, state]))).toMatchObject({
      refunds: 'doing',
      'refund-form': 'blocked',
      receipts: 'review',
      taxes: 'blocked',
      coupons: 'todo',
    });
    const inbox = await json('inbox');
    expect(inbox.review.map(({ slug }) => slug).sort()).toEqual(['receipts', 'search']);
    expect(inbox).toMatchObject({
      blocked: [{ slug: 'taxes' }],
      proposals: [{ title: 'Drop the old checkout' }],
      broken: [],
    });
    expect(await cli('show', 'refunds')).toMatch(/Never above the total[^]*14 tests pass[^]*Cover a second refund/);
    expect(await cli('show', 'coupons')).toContain('优惠券');
    expect(await cli('show', 'search', '--root', worktree)).toContain('Search finds plurals');
    expect(await cli('show', 'invoices')).toContain('Numbers have no gaps');
    expect(await cli('show', 'fax')).toContain('Nobody has a fax');
    expect((await json('doctor')).errors).toEqual([]);
    expect([filesIn(root), filesIn(worktree)]).toEqual(before);
  });

  it('gives a resumed session its feedback, plan, memory and queued item', async () => {
    const agent = agentOf(upgradedUser(), 'first');
    const context = await agent.start('resume');

    for (const text of ['Cover a second refund', 'Round to whole cents', 'Prices are in cents', 'short answers']) {
      expect(context).toContain(text);
    }
    expect(await agent.prompt()).toContain('Try the new bundler');
  });

  it('keeps parked items, memory backups and settings', async () => {
    const { cli, json, env } = upgradedUser();

    expect(await cli('parked')).toContain('Try the new bundler');
    expect(await cli('parked', '--closed')).toContain('Rename the cart');
    expect((await json('memory', 'list-revisions', 'user-memory')).revisions).toHaveLength(1);
    const [backup] = (await json('memory', 'list-revisions', 'project-memory')).revisions;
    const { revision } = await json('memory', 'read', 'project-memory');
    await cli('memory', 'restore', 'project-memory', backup.name, '--expected-revision', revision);
    const restored = await cli('memory', 'read', 'project-memory');
    expect(restored).toContain('Tuesdays');
    expect(restored).not.toContain('cents');
    expect(readSettings(env.LEDGERBAR_HOME).scanEnabled).toBe(true);
  });

  it('has connections that are out of date until they are made again, and then still come out to the byte', async () => {
    const { cli, user, env } = upgradedUser();
    async function outdated() {
      const hosts = await handlers.connections({}, { home: env.LEDGERBAR_HOME, env });
      return hosts.filter(({ isOutdated }) => isOutdated).map(({ host }) => host);
    }

    expect(await outdated()).toEqual(expect.arrayContaining(['claude', 'codex']));
    expect(await outdated()).toContain('cursor');
    for (const host of HOSTS) expect(await cli('connect', host, '--yes')).not.toContain('copies');
    expect(await outdated()).toEqual([]);
    expect(filesIn(user)['.codex/config.toml']).toContain('env_vars = ["CODEX_HOME"');
    for (const file of ['.codex/hooks.json', 'ledgerbar/plugins/claude/ledgerbar/hooks/hooks.json']) {
      expect(JSON.parse(filesIn(user)[file]).hooks.PostToolUse).toMatchObject([{ hooks: [{ type: 'mcp_tool' }] }]);
    }
    for (const host of HOSTS) await cli('disconnect', host, '--yes');
    expect(hostFilesIn(user)).toEqual(BEFORE_CONNECTING);
  });

  it('has its hooks updated where they stand among the user’s own, even without the record', async () => {
    const { cli, user } = upgradedUser();
    const hooksNow = () => JSON.parse(filesIn(user)['.codex/hooks.json']).hooks;
    const hooks = hooksNow();
    const own = { type: 'command', command: 'own' };
    hooks.PostToolUse.push({ hooks: [own] });
    hooks.PreToolUse[0].hooks.push(own);
    write(user, '.codex/hooks.json', JSON.stringify({ hooks }));
    write(user, 'ledgerbar/connections/codex.json', '{"additions":[]}');

    await cli('connect', 'codex', '--yes');
    expect(hooksNow().PostToolUse).toMatchObject([{ hooks: [{ type: 'mcp_tool' }] }, { hooks: [own] }]);
    expect(hooksNow().PreToolUse).toMatchObject([{ hooks: [{ type: 'mcp_tool' }, own] }]);
  });

  it('shows its hosts as connected, and disconnects them to the byte', async () => {
    const { cli, user, env } = upgradedUser();
    async function connected() {
      const hosts = await handlers.connections({}, { home: env.LEDGERBAR_HOME, env });
      return hosts.filter(({ isConnected }) => isConnected).map(({ host }) => host);
    }

    expect(await connected()).toEqual(HOSTS);
    for (const host of HOSTS) await cli('disconnect', host, '--yes');
    expect(await connected()).toEqual([]);
    expect(hostFilesIn(user)).toEqual(BEFORE_CONNECTING);
  });
});
