import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { existsSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, it } from 'vitest';
import { addEntry, removeEntry } from '../../main/text/json-edit';
import { userWithLedger } from '../support/user';
import { filesIn, read, rewrite, write } from '../support/folders';
import { bin, node, start } from '../support/processes';

const THEIRS = {
  '.claude/settings.json':
    '\uFEFF{\r\n\t// Mine\r\n\t"permissions": { "allow": ["Bash(ls)"] },\r\n\t"env": {}, /* too */\r\n\t"model": "opus" // best\r\n}',
  '.codex/config.toml': '# Mine\nmodel = "x"\n\n[mcp_servers.other]\ncommand = "other" # keep',
  '.codex/hooks.json': '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"say done"}]}]}}\n',
  '.dsh/cordis.patch.yml': '# Mine\n- insert:\n    - id: other\n      name: other\n',
  '.cursor/mcp.json': '{\n    "mcpServers": {\n        "other": {"command": "other"},\n    }\n}\n',
  '.gemini/settings.json': '{}',
};
const HOSTS = ['claude', 'codex', 'dsh', 'opencode', 'cursor', 'gemini', 'copilot'];

async function userWith(files) {
  const user = await userWithLedger();
  for (const [path, text] of Object.entries(files)) write(user.folder, path, text);
  const configs = () =>
    Object.fromEntries(Object.entries(filesIn(user.folder)).filter(([path]) => path.startsWith('.')));
  return { ...user, configs, cli: (...args) => node([bin(), ...args], { env: user.env }) };
}

it.each([
  ['their own settings', THEIRS],
  ['no settings', {}],
  ['empty settings', { '.cursor/mcp.json': '', '.codex/config.toml': '' }],
])('connects every host of a user with %s, twice alike, and disconnects to the byte', async (_, files) => {
  const { cli, configs } = await userWith(files);
  const each = async (...args) => {
    for (const host of HOSTS) {
      expect(await cli(args[0], host, '--yes', ...args.slice(1))).toMatchObject({ code: 0, stderr: '' });
    }
  };

  await each('connect', '--task-list');
  const connected = configs();
  expect(parse(connected['.claude/settings.json'].trim())).toMatchObject({
    enabledPlugins: { 'ledgerbar@ledgerbar': true },
    env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' },
  });
  expect(parseToml(connected['.codex/config.toml'])).toMatchObject({
    mcp_servers: { ledgerbar: { args: ['mcp', '--hooked'] } },
    tools: { update_plan: { enabled: true } },
  });
  expect(parse(connected['.cursor/mcp.json']).mcpServers.ledgerbar.args).toEqual(['mcp']);
  await each('connect');
  expect(configs()).toEqual(connected);

  await each('disconnect');
  expect(configs()).toEqual(files);
});

it('keeps what the user added while connected', async () => {
  const { cli, configs, folder } = await userWith({});
  for (const host of ['cursor', 'codex']) await cli('connect', host, '--yes');
  rewrite(folder, '.cursor/mcp.json', (text) => text.replace(/\n {2}\}\n\}/, ',\n    "new": {}$&'));
  rewrite(
    folder,
    '.codex/config.toml',
    (text) => `${text.replace('"approve"', '"prompt"')}\n[projects."/a"]\ntrust_level = "trusted"\n`,
  );
  for (const host of ['cursor', 'codex']) await cli('disconnect', host, '--yes');

  expect(configs()).toEqual({
    '.cursor/mcp.json': '{\n  "mcpServers": {\n    "new": {}\n  }\n}\n',
    '.codex/config.toml': '\n[projects."/a"]\ntrust_level = "trusted"\n',
  });
});

it('shows its changes and makes none without --yes, or when a file is broken', async () => {
  const files = { '.codex/config.toml': 'model = ', '.gemini/settings.json': '{\n"a": 1\n"b": 2}' };
  const { cli, configs, home } = await userWith(files);

  expect(await cli('connect', 'cursor')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/mcp\.json: Create[^]*\+ +"ledgerbar"[^]*--yes/),
  });
  expect((await cli('connect', 'gemini', '--yes')).stderr).toContain('settings.json:3 is not valid JSON');
  expect((await cli('connect', 'codex', '--yes')).stderr).toContain('config.toml:1 is not valid TOML');
  expect([configs(), existsSync(join(home, 'bin'))]).toEqual([files, false]);
});

it.skipIf(process.platform === 'win32')(
  'writes through a dotfiles link, and its launcher needs no environment',
  async () => {
    const { cli, folder, root } = await userWith({ 'dotfiles/mcp.json': '{}\n' });
    mkdirSync(join(folder, '.cursor'));
    symlinkSync(join(folder, 'dotfiles/mcp.json'), join(folder, '.cursor/mcp.json'));
    await cli('connect', 'cursor', '--yes');

    const { command } = parse(read(folder, 'dotfiles/mcp.json')).mcpServers.ledgerbar;
    expect(lstatSync(join(folder, '.cursor/mcp.json')).isSymbolicLink()).toBe(true);
    expect((await start('env', ['-i', `HOME=${folder}`, command, 'repos']).done).stdout).toContain(root);
  },
);

it('undoes any JSON entries to the byte', () => {
  const key = fc.constantFrom('a', 'b', 'c');
  const document = fc.dictionary(key, fc.dictionary(key, fc.dictionary(key, fc.integer())));
  const entry = fc.oneof(
    fc.record({ path: fc.tuple(key, key, key), value: fc.string() }),
    fc.record({ path: fc.tuple(key, fc.constant('list')), value: fc.string(), isItem: fc.constant(true) }),
  );
  const property = fc.property(
    document,
    fc.constantFrom(0, 2, '\t'),
    fc.array(entry, { maxLength: 5 }),
    (value, indent, entries) => {
      const original = JSON.stringify(value, null, indent);
      let text = original;
      const added = entries.flatMap((each) => {
        const result = addEntry(text, each, 'file');
        text = result.text;
        expect([each.path.reduce((inner, name) => inner[name], JSON.parse(text))].flat()).toContain(each.value);
        return result.added ?? [];
      });
      expect(added.reduceRight((rest, each) => removeEntry(rest, each, 'file'), text)).toBe(original);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 500 });
});
