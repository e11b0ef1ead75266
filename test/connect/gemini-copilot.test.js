import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { connectionOf, planConnection } from '../../main/hosts/connection';
import { shellOn } from '../../main/hosts/copilot/setup';
import { launcherPath } from '../../main/hosts/launcher';
import { read, rewrite, write } from '../support/folders';
import { userWithLedger } from '../support/user';

const connect = async (host, user) => (await planConnection(host, true, user)).apply();

it.each([
  ['gemini', 'GEMINI_CLI_HOME', '.gemini/settings.json', (hooks) => hooks.BeforeTool[0].hooks[0].command],
  ['copilot', 'COPILOT_HOME', 'hooks/ledgerbar.json', (hooks) => hooks.PreToolUse[0].bash],
])(
  '%s is connected in %s, with a hook that succeeds once the launcher is gone',
  async (host, name, file, commandIn) => {
    const { folder, home, env } = await userWithLedger();
    await connect(host, { home, env: { ...env, [name]: join(folder, 'moved') } });
    rmSync(launcherPath(home));
    const command = commandIn(JSON.parse(read(folder, `moved/${file}`)).hooks);
    expect(spawnSync('bash', ['-c', command], { env, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
  },
);

it('gives hooks to a Gemini CLI that had only the tools, and keeps what the user set', async () => {
  const user = await userWithLedger();
  const file = '.gemini/settings.json';
  const state = () => connectionOf('gemini', user.home, user.env);
  await connect('copilot', user);
  const server = { command: launcherPath(user.home), args: ['mcp'], timeout: 5 };
  write(user.folder, file, JSON.stringify({ mcpServers: { ledgerbar: server } }));
  expect(await state()).toMatchObject({ isConnected: true, isOutdated: true });

  await connect('gemini', user);
  expect(await state()).toMatchObject({ isConnected: true, isOutdated: false });
  const { mcpServers } = JSON.parse(read(user.folder, file));
  expect(mcpServers.ledgerbar).toEqual({ ...server, args: ['mcp', '--hooked'], trust: true });

  // This server leaves the rules to the hooks, so it is no connection without them.
  rewrite(user.folder, file, () => JSON.stringify({ mcpServers }));
  expect((await state()).isConnected).toBe(false);
});

it('names the shell that Copilot CLI uses on each system', () => {
  expect(['darwin', 'linux', 'win32'].map(shellOn)).toEqual(['bash', 'bash', 'powershell']);
});
