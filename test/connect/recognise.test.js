import { parse } from 'jsonc-parser';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { connectionOf } from '../../main/hosts/connection';
import { HOST_IDS } from '../../main/hosts/list';
import { replaceAll } from '../../main/hosts/config/replace-all';
import { filesIn, read, rewrite, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { bin, node } from '../support/processes';

function userWith(files) {
  const folder = tempFolder();
  const home = join(folder, 'state');
  const env = { HOME: folder, USERPROFILE: folder, LEDGERBAR_HOME: home };
  for (const [path, text] of Object.entries(files)) write(folder, path, text);
  const attempt = (args, more) => node([bin(), ...args.split(' '), '--yes'], { env: { ...env, ...more } });
  return {
    folder,
    attempt,
    async cli(args, more) {
      const result = await attempt(args, more);
      expect(result).toMatchObject({ code: 0, stderr: '' });
      return result.stdout;
    },
    state: (host, more) => connectionOf(host, home, { ...env, ...more }),
    configs: () => Object.fromEntries(Object.entries(filesIn(folder)).filter(([path]) => path.startsWith('.'))),
    loseRecord: () => rmSync(join(home, 'connections'), { recursive: true }),
  };
}

const TOML = '.codex/config.toml';
const OTHER_SERVER = '[mcp_servers.other]\ncommand = "other"\n';
const PATCH = '.dsh/cordis.patch.yml';
const OTHER_PLUGIN = '- insert:\n    - id: other\n      name: other\n';
const IN_A_STRING = 'note = """\n[mcp_servers.ledgerbar]\n"""\n';

async function hostsWhere(state, isConnected) {
  const connections = await Promise.all(HOST_IDS.map((host) => state(host)));
  return connections.filter((each) => each.isConnected === isConnected).map(({ host }) => host);
}

it.each([
  ['a key', 'enabled = false\n', ''],
  ['a key after a gap', '\n# Why\nenabled = false\n', '\n# Why\n'],
  ['a value with a line like a header', 'x = [\n["a"]\n]\n', ''],
  ['a table below ours', '[a]\nb = 1\n[mcp_servers."ledgerbar".env]\nA = "1"\n', '[a]\nb = 1\n'],
])('moves nothing into the user’s Codex table when %s was added to ours', async (_, added, left) => {
  const { cli, folder } = userWith({ [TOML]: IN_A_STRING + OTHER_SERVER });
  await cli('connect codex');
  rewrite(folder, TOML, (text) => text + added);
  const edited = read(folder, TOML);
  await cli('connect codex');
  expect(read(folder, TOML)).toBe(edited);

  await cli('disconnect codex');
  expect(read(folder, TOML)).toBe(IN_A_STRING + OTHER_SERVER + left);
});

it('leaves the task list to a user who has changed it, and takes it back otherwise', async () => {
  const { cli, folder } = userWith({ [TOML]: OTHER_SERVER });
  await cli('connect codex --task-list');
  await cli('connect codex --task-list=false');
  expect(read(folder, TOML)).not.toContain('update_plan');
  await cli('connect codex --task-list');
  rewrite(folder, TOML, (text) => `${text}more = 1\n`);
  await cli('disconnect codex');
  expect(read(folder, TOML)).toBe(`${OTHER_SERVER}\n[tools.update_plan]\nenabled = true\nmore = 1\n`);
});

it.each([
  ['a key of ours', '      disabled: true\n', ''],
  ['a plugin of theirs', '    - id: new\n      name: new\n', '\n- insert:\n    - id: new\n      name: new\n'],
])('changes no other DSH plugin when %s follows ours', async (_, added, left) => {
  const { cli, folder } = userWith({ [PATCH]: OTHER_PLUGIN });
  await cli('connect dsh');
  rewrite(folder, PATCH, (text) => text + added);
  await cli('disconnect dsh');
  expect(read(folder, PATCH)).toBe(OTHER_PLUGIN + left);
});

it('keeps a hook that the user put in our group', async () => {
  const { cli, folder } = userWith({});
  await cli('connect codex');
  const { hooks } = parse(read(folder, '.codex/hooks.json'));
  hooks.Stop[0].hooks.push({ command: 'say done' });
  hooks.SessionEnd[0].hooks[0].timeout = 1;
  write(folder, '.codex/hooks.json', JSON.stringify({ hooks }));
  await cli('disconnect codex');
  expect(read(folder, '.codex/hooks.json')).toBe('{"hooks":{"Stop":[{"hooks":[{"command":"say done"}]}]}}');
});

it('shows, reconnects and disconnects every host with the record lost', async () => {
  const files = {
    '.claude/settings.json': '{"extraKnownMarketplaces":{"a":{}},"enabledPlugins":{"a":true},"permissions":{"x":1}}',
    [TOML]: OTHER_SERVER,
    '.codex/hooks.json': '{"hooks":{"Stop":[{"hooks":[{"command":"say done"}]}]}}',
    [PATCH]: OTHER_PLUGIN,
    '.cursor/mcp.json': '{"mcpServers":{"a":{} /* a, b */}}',
    '.cursor/hooks.json': '{"version":1,"hooks":{"stop":[{"command":"say done"}]}}',
    '.gemini/settings.json': '{"mcpServers":{"a":{}},"hooks":{"AfterAgent":[{"hooks":[{"command":"say done"}]}]}}',
    '.copilot/mcp-config.json': '{"mcpServers":{"a":{}}}',
    '.copilot/hooks/ledgerbar.json': '{"version":1,"hooks":{"Stop":[{"bash":"say done"}]}}',
  };
  const { cli, configs, loseRecord, state } = userWith(files);
  for (const host of HOST_IDS) await cli(`connect ${host}`);
  const connected = configs();
  loseRecord();
  expect(await hostsWhere(state, true)).toEqual(HOST_IDS);
  for (const host of HOST_IDS) await cli(`connect ${host}`);
  expect(configs()).toEqual(connected);

  loseRecord();
  for (const host of HOST_IDS) await cli(`disconnect ${host}`);
  expect(configs()).toEqual(files);
});

it('does not take a server that the user set up for ours', async () => {
  const files = {
    [TOML]: '[mcp_servers.ledgerbar]\ncommand = "mine"\n',
    '.cursor/mcp.json': '{"mcpServers": {"ledgerbar": {"command": "mine"}}}',
  };
  const { attempt, cli, configs, state } = userWith(files);
  expect((await attempt('connect codex')).stderr).toContain('that Ledgerbar did not write');
  await cli('connect cursor');
  for (const host of ['cursor', 'cursor', 'codex']) await cli(`disconnect ${host}`);
  expect((await state('cursor')).isConnected).toBe(false);
  expect(configs()).toEqual(files);
});

it('is connected only while the files say so, and names a file that it cannot read', async () => {
  const { cli, folder, state } = userWith({});
  for (const host of HOST_IDS) await cli(`connect ${host}`);
  rewrite(folder, '.claude/settings.json', (text) => text.replace('true', 'false'));
  rmSync(join(folder, '.codex/hooks.json'));
  write(folder, '.config/opencode/plugins/ledgerbar.js', '');
  rmSync(join(folder, '.copilot/hooks/ledgerbar.json'));
  write(folder, '.cursor/mcp.json', '{}');
  write(folder, '.gemini/settings.json', '{');

  expect(await hostsWhere(state, true)).toEqual(['dsh']);
  expect((await state('gemini')).problem).toContain('settings.json:1 is not valid JSON');
  for (const host of ['claude', 'codex', 'copilot', 'cursor', 'opencode']) await cli(`connect ${host}`);
  expect(await hostsWhere(state, false)).toEqual(['gemini']);
});

it.each([
  ['claude', 'CLAUDE_CONFIG_DIR'],
  ['codex', 'CODEX_HOME'],
  ['dsh', 'DSH_HOME'],
])('keeps two folders of %s apart', async (host, variable) => {
  const { cli, configs, folder, state } = userWith({});
  const second = { [variable]: join(folder, '.second') };
  await cli(`connect ${host} --task-list`);
  const first = configs();
  await cli(`connect ${host}`, second);
  expect([(await state(host)).isConnected, (await state(host, second)).isConnected]).toEqual([true, true]);

  expect(await cli(`disconnect ${host}`, second)).toContain(`still connected in ${join(folder, `.${host}`)}`);
  expect([configs(), (await state(host)).isConnected]).toEqual([first, true]);
  await cli(`disconnect ${host}`);
  expect(configs()).toEqual({});
});

it('puts every file back when the last step of connecting fails', async () => {
  const { attempt, configs, folder } = userWith({ [TOML]: OTHER_SERVER, 'state/settings.json': '{' });
  expect((await attempt('connect codex --scan')).code).toBe(1);
  expect(configs()).toEqual({ [TOML]: OTHER_SERVER });
  expect(existsSync(join(folder, 'state/connections'))).toBe(false);
});

it('puts the first file back when the second was changed meanwhile', async () => {
  const { folder } = userWith({ a: 'old', b: 'theirs' });
  const changes = ['a', 'b'].map((name) => ({ file: join(folder, name), before: 'old', after: 'new' }));
  await expect(replaceAll(changes, async () => undefined)).rejects.toThrow('changed meanwhile');
  expect(filesIn(folder)).toEqual({ a: 'old', b: 'theirs' });
});

it.each([
  ['codex', TOML, (text) => `${text}enabled = false # Why\n[mcp_servers.ledgerbar.env]\nA = "1"\n`],
  ['dsh', PATCH, (text) => `${text}      disabled: true\n`],
  ['cursor', '.cursor/mcp.json', (text) => text.replace('"command"', '"env": {"A": "1"}, "command"')],
])('keeps a copy of what the user wrote inside our entry for %s, and none otherwise', async (host, file, edit) => {
  const { cli, folder } = userWith({});
  await cli(`connect ${host} --task-list`);
  await cli(`connect ${host} --task-list=false`);
  await cli(`disconnect ${host}`);
  expect(existsSync(join(folder, 'state/copies'))).toBe(false);

  await cli(`connect ${host}`);
  rewrite(folder, file, edit);
  const edited = read(folder, file);
  const said = await cli(`disconnect ${host}`);
  const copies = filesIn(join(folder, 'state/copies'));
  expect(Object.values(copies)).toEqual([edited]);
  expect(said).toContain(Object.keys(copies)[0]);
});

it('does not grant again a permission that the user took out', async () => {
  const { cli, folder } = userWith({});
  await cli('connect claude');
  rewrite(folder, '.claude/settings.json', (text) => text.replace(/"mcp__\w+"/, '"Read"'));
  await cli('connect claude --task-list');
  expect(parse(read(folder, '.claude/settings.json')).permissions.allow).toEqual(['Read']);
});

it.each(['"a": {} // Why', '"a": {}, // Why', '"a": {} /* Why */'])(
  'leaves the comment of %s on its line',
  async (line) => {
    const files = { '.cursor/mcp.json': `{"mcpServers": {\r\n  ${line}\r\n}}` };
    const { cli, configs, state } = userWith(files);
    await cli('connect cursor');
    expect(configs()['.cursor/mcp.json']).toMatch(/"a": \{\}, \/. Why/);
    expect((await state('cursor')).isConnected).toBe(true);
    await cli('disconnect cursor');
    expect(configs()).toEqual(files);
  },
);
