import { expect, it } from 'vitest';
import { connectionOf, planConnection } from '../../main/hosts/connection';
import { launcherCommand } from '../../main/hosts/launcher';
import { filesIn, read, write } from '../support/folders';
import { userWithLedger } from '../support/user';

const HOOKS = '.cursor/hooks.json';
const LOADER = '.config/opencode/plugins/ledgerbar.js';

async function userOf(host) {
  const { folder, home, env } = await userWithLedger();
  const change = async (isWanted) => (await planConnection(host, isWanted, { home, env })).apply();
  const json = (path) => JSON.parse(read(folder, path));
  return { folder, home, change, json, state: () => connectionOf(host, home, env) };
}

it('brings a Cursor that has only the tools up to date, and keeps what the user added', async () => {
  const { folder, home, change, json, state } = await userOf('cursor');
  await change(true);
  const server = { ...launcherCommand(home, 'mcp', '--tools', 'ledger'), env: { MINE: '1' } };
  write(folder, '.cursor/mcp.json', JSON.stringify({ mcpServers: { ledgerbar: server } }));
  write(folder, HOOKS, '');
  expect(await state()).toMatchObject({ isConnected: true, isOutdated: true });

  await change(true);
  expect(await state()).toMatchObject({ isConnected: true, isOutdated: false });
  const env = { MINE: '1', LEDGERBAR_PROJECT: '${workspaceFolder}' };
  expect(json('.cursor/mcp.json').mcpServers.ledgerbar).toEqual({ ...server, env });

  const settings = json(HOOKS);
  expect(settings.hooks.stop).toMatchObject([{ command: expect.stringMatching(/ hook cursor$/), loop_limit: null }]);
  settings.hooks.stop.push({ command: 'say done' });
  write(folder, HOOKS, JSON.stringify(settings));
  await change(false);
  expect(json(HOOKS)).toEqual({ version: 1, hooks: { stop: [{ command: 'say done' }] } });
});

it('leaves OpenCode’s settings alone, and a plugin of the user’s that has our name', async () => {
  const { folder, change, state } = await userOf('opencode');
  const settings = { '.config/opencode/opencode.jsonc': '// Mine\n{"plugin": ["other"],}' };
  const configs = () => Object.entries(filesIn(folder)).filter(([path]) => path.startsWith('.config'));
  for (const [path, text] of Object.entries(settings)) write(folder, path, text);
  await change(true);
  expect(await state()).toMatchObject({ isConnected: true, isOutdated: false });
  await change(false);
  expect(configs()).toEqual(Object.entries(settings));

  write(folder, LOADER, 'export const Mine = () => ({});');
  await expect(change(true)).rejects.toThrow('was not written by Ledgerbar');
  await change(false);
  expect(read(folder, LOADER)).toContain('Mine');
});
