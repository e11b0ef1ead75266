import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { entriesIn, invocationsIn } from '../../main/hosts/check/invocations';
import { hookCommand } from '../../main/hosts/hook-command';
import { HOSTS } from '../../main/hosts/list';
import { lacksProfile, withProfile } from '../../main/hosts/login-environment';
import { filesIn, read, rewrite, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { bin, helper, node } from '../support/processes';
import { shellProgram } from '../support/programs';

function newUser() {
  const folder = join(tempFolder(), "张三 O'Neil");
  mkdirSync(folder);
  const home = join(folder, 'state');
  const env = { HOME: folder, USERPROFILE: folder, LEDGERBAR_HOME: home, PATH: `${join(folder, 'bin')}:/usr/bin:/bin` };
  const cli = (...args) => node([bin(), ...args], { env, cwd: folder });
  const faults = async () => JSON.parse((await cli('doctor', '--agents', '--json')).stdout).agents[0].faults;
  return { folder, home, env, cli, faults };
}

async function connectedTo(host) {
  const user = newUser();
  expect((await user.cli('connect', host, '--yes')).code).toBe(0);
  return user;
}

describe.skipIf(process.platform === 'win32')('connect with no host', () => {
  it('previews those that have a program or a folder, and connects them with --yes', async () => {
    const { folder, cli } = newUser();
    mkdirSync(join(folder, 'bin'));
    shellProgram(join(folder, 'bin'), 'codex', 'exit 0');
    write(folder, '.cursor/argv.json', '{}');
    const before = filesIn(folder);

    const preview = await cli('connect');
    expect(preview.code).toBe(1);
    expect(preview.stdout).toMatch(/Codex[^]*config\.toml[^]*Cursor[^]*mcp\.json[^]*Nothing was changed/);
    expect(preview.stdout).not.toContain('DSH\n');
    expect(filesIn(folder)).toEqual(before);

    expect(await cli('connect', '--yes')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Connected Cursor.'),
    });
    expect(read(folder, '.codex/config.toml')).toContain('ledgerbar');
  });

  it('connects the others when one has broken settings, and changes nothing when declined', async () => {
    const { folder, env, cli } = newUser();
    write(folder, '.codex/config.toml', '[broken');
    write(folder, '.cursor/mcp.json', '{}');
    const atTerminal = ['-r', helper('at-terminal.cjs'), bin(), 'connect', '--task-list', '--scan'];
    expect((await node(atTerminal, { env, input: 'n\n' })).stdout).toMatch(/Found .*Cursor[^]*mcp\.json/);
    expect(read(folder, '.cursor/mcp.json')).toBe('{}');

    const { code, stdout } = await cli('connect', '--yes');
    expect(code).toBe(1);
    expect(stdout).toMatch(/Codex.* cannot be connected\. .*not valid TOML/);
    expect(read(folder, '.cursor/mcp.json')).toContain('ledgerbar');
  });
});

describe.skipIf(process.platform === 'win32')('disconnect with no host', () => {
  it('names those that are connected, and changes nothing', async () => {
    const { folder, cli } = newUser();
    expect((await cli('disconnect')).stderr).toContain('No agent is connected.');
    for (const host of ['codex', 'cursor']) await cli('connect', host, '--yes');
    const { code, stderr } = await cli('disconnect', '--yes');
    expect([code, stderr]).toEqual([2, expect.stringContaining('Connected now: codex, cursor.')]);
    expect(read(folder, '.codex/config.toml')).toContain('ledgerbar');
  });
});

describe.skipIf(process.platform === 'win32')('doctor --agents', () => {
  it('says so when nothing is connected', async () => {
    const { stdout, code } = await newUser().cli('doctor', '--agents');
    expect([code, stdout]).toEqual([0, 'No agent is connected. Run "ledgerbar connect".\n']);
  });

  it.each(HOSTS)('runs what $name would, and leaves nothing behind', async ({ id, hooks }) => {
    const { folder, cli } = await connectedTo(id);
    const state = () => Object.entries(filesIn(folder)).filter(([path]) => !/code-cache|compiled/.test(path));
    const before = state();
    const { code, stdout } = await cli('doctor', '--agents', '--json');
    const [check, ...others] = JSON.parse(stdout).agents;
    expect([check.host, check.faults, others, code]).toEqual([id, [], [], 0]);
    expect(check.working).toContain(hooks ? 'hook' : 'server');
    expect(state()).toEqual(before);
  });

  it.each([
    ['may not be run', (file) => chmodSync(file, 0o644), /EACCES/],
    ['is gone', (file) => rmSync(file), /is missing/],
    [
      'names an app that is gone',
      (file) => rewrite(file, '', (text) => text.replaceAll('/dist/', '/moved/')),
      /does not start/,
    ],
    ['starts another version', (file) => write(file, '', '#!/bin/sh\necho 0.0.1'), /version 0\.0\.1/],
  ])('finds a launcher that %s, and its advice mends it', async (_, damage, problem) => {
    const { home, cli } = await connectedTo('codex');
    damage(join(home, 'bin', 'ledgerbar'));
    const { code, stdout } = await cli('doctor', '--agents');
    expect(code).toBe(1);
    expect(stdout).toMatch(problem);
    expect(stdout).toContain('Run "ledgerbar connect codex".');
    await cli('connect', 'codex', '--yes');
    expect((await cli('doctor', '--agents')).stdout).toMatch(/^ok .*launcher, MCP server and hook answered/);
  });

  it('passes an outdated connection while it works, and says how to update it', async () => {
    const { home, cli, faults } = await connectedTo('claude');
    const hooks = Object.keys(filesIn(home)).find((path) => path.endsWith('hooks.json'));
    rewrite(home, hooks, (text) => `${text}\n`);
    const { code, stdout } = await cli('doctor', '--agents');
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^ok .*\n.*updated\. Run "ledgerbar connect claude"/)]);

    write(home, hooks, '{}');
    expect(await faults()).toMatchObject([{ part: 'settings', remedy: 'connect' }]);
  });

  it('runs the server with the arguments that the user gave it', async () => {
    const { folder, faults } = await connectedTo('codex');
    rewrite(folder, '.codex/config.toml', (text) => text.replace('"--hooked"', '"--tools","nonsense"'));
    const problem = expect.stringContaining('nonsense');
    expect(await faults()).toMatchObject([{ part: 'server', remedy: 'disconnect-first', problem }]);
  });

  it.each([
    ['prints other text', 'echo Welcome', 'other output: Welcome'],
    ['uses another home', 'LEDGERBAR_HOME=/elsewhere', 'keeps its state in /elsewhere'],
    ['answers nothing', 'exit 0', 'no usable answer'],
  ])('finds a hook that %s', async (_, line, problem) => {
    const { home, faults } = await connectedTo('codex');
    rewrite(home, 'bin/ledgerbar', (text) =>
      text.replace(/^export LEDGERBAR_HOME.*$/m, `$&\n[ "$1" != hook ] || ${line}`),
    );
    expect(await faults()).toMatchObject([{ part: 'hook', problem: expect.stringContaining(problem) }]);
  });

  it.each([
    ['turned off', (text) => text.replace('{', '{"disableAllHooks": true,'), 'edit-file', 'disableAllHooks'],
    ['taken out', () => '{}', 'connect', 'missing or turned off'],
    ['broken', (text) => text.slice(0, 40), 'edit-file', 'settings.json'],
  ])('finds settings that are %s', async (_, change, remedy, problem) => {
    const { folder, faults } = await connectedTo('claude');
    rewrite(folder, '.claude/settings.json', change);
    expect(await faults()).toMatchObject([{ part: 'settings', remedy, problem: expect.stringContaining(problem) }]);
  });

  it.each([
    [{ hooksConfig: { enabled: false } }, ['hooksConfig.enabled']],
    [
      { hooksConfig: { disabled: ['ledgerbar'] }, mcp: { allowed: ['other'] } },
      ['hooksConfig.disabled', 'mcp.allowed'],
    ],
    [{ mcp: { excluded: ['ledgerbar'] } }, ['mcp.excluded']],
    [{ hooksConfig: { enabled: true, disabled: ['other'] }, mcp: { allowed: ['ledgerbar'], excluded: ['other'] } }, []],
  ])('names what turns us off in Gemini CLI’s %j', async (settings, names) => {
    const { folder, faults } = await connectedTo('gemini');
    rewrite(folder, '.gemini/settings.json', (text) => JSON.stringify({ ...JSON.parse(text), ...settings }));
    expect(await faults()).toMatchObject(
      names.map((name) => ({ remedy: 'edit-file', problem: expect.stringContaining(`"${name}"`) })),
    );
  });

  it('takes the folders of the hosts from the shell’s profile, for the panel on macOS', async () => {
    const { folder, env } = newUser();
    write(folder, '.profile', "echo Hello\nexport CODEX_HOME='/a=b\nc'");
    expect(await withProfile({ ...env, SHELL: '/bin/sh' })).toMatchObject({ CODEX_HOME: '/a=b\nc', HOME: folder });
    expect(await withProfile({ SHELL: join(folder, 'none') })).toEqual({ SHELL: join(folder, 'none') });
    expect(['darwin', 'linux', 'win32'].map((system) => lacksProfile('panel', system))).toEqual([true, false, false]);
    expect(lacksProfile('terminal', 'darwin')).toBe(false);
  });
});

it.each([
  ['darwin', "/Users/O'Neil", '/bin/sh'],
  ['linux', '/home/a b', '/bin/sh'],
  ['win32', "C:\\Users\\O'Neil", 'powershell.exe'],
])('on %s, gives our hook line to the shell once, and runs none of the user’s', (platform, home, program) => {
  const ours = hookCommand(home, ['hook', 'codex'], platform);
  const lines = [ours, ours, 'say hook codex', hookCommand(home, ['add', 'mcp'], platform)];
  const entries = entriesIn('hooks.json', JSON.stringify(lines.map((command) => ({ command }))));
  const { server, hook } = invocationsIn(entries, { hostId: 'codex', home, platform });
  expect(server).toEqual([]);
  expect(hook.map((each) => [each.program, each.args.at(-1)])).toEqual([[program, ours]]);
});
