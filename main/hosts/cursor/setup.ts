import { join } from 'node:path';
import { userHome } from '../../settings/home';
import { addEntry, valueAt } from '../../text/json-edit';
import { message } from '../../text/message';
import type { ConfigFile } from '../config/config-file';
import { type HostEntry, jsonConfig } from '../config/json-config';
import { indexesOf, runsLauncher } from '../config/recognise';
import { hookCommand } from '../hook-command';
import { launcherCommand } from '../launcher';
import { fieldsIn } from '../protocol/fields';
import type { ConnectOptions, HostFiles, HostSetup } from '../setup';
import { EVENTS } from './events';

/** Cursor starts a user's servers in the home folder, and fills this in with the project's. */
const PROJECT = { LEDGERBAR_PROJECT: '${workspaceFolder}' };

const VERSION = { path: ['version'], value: 1 };

const SETTINGS: Partial<Record<string, object>> = {
  preToolUse: { matcher: 'Shell|Write|StrReplace|Delete|MCP:.*' },
  // Past its usual limit of five, Cursor would drop a message that we count as delivered.
  stop: { loop_limit: null },
};

/** It is not `--hooked`: the server gives the rules too, since the agent does not wait for the hook that does. */
function serverEntry(home: string): HostEntry {
  const launcher = launcherCommand(home, 'mcp');
  return {
    path: ['mcpServers', 'ledgerbar'],
    value: { ...launcher, env: PROJECT },
    findOurs: (found) => (runsLauncher(found, home) ? [[]] : []),
    findOutdated(found) {
      const server = fieldsIn(found);
      const env = fieldsIn(server.env);
      if (!runsLauncher(found, home) || 'LEDGERBAR_PROJECT' in env) return [];
      const start = server.command === launcher.command ? {} : launcher;
      return [{ below: [], value: { ...server, ...start, env: { ...env, ...PROJECT } } }];
    },
  };
}

function hooksConfig(file: string, home: string): ConfigFile {
  const command = hookCommand(home, ['hook', 'cursor']);
  const hooks = [...EVENTS.keys()].map((event): HostEntry => ({
    path: ['hooks', event],
    value: { command, timeout: 10, ...SETTINGS[event] },
    isItem: true,
    findOurs: (found) => indexesOf(found, (hook) => fieldsIn(hook).command === command).map((index) => [index]),
  }));
  const config = jsonConfig(file, [{ ...VERSION, works: (found) => found !== undefined }, ...hooks]);
  return {
    ...config,
    // The tools work without the hooks. A connection that lacks them is only out of date.
    isConnected: () => true,
    disconnect(text, known) {
      const left = config.disconnect(text, known);
      if (left.trim() === '') return left;
      // Hooks that the user has added since need the version that we wrote.
      const lostVersion = valueAt(text, VERSION.path, file) && !valueAt(left, VERSION.path, file);
      const hasHooks = Object.keys(fieldsIn(valueAt(left, ['hooks'], file))).length > 0;
      return lostVersion && hasHooks ? addEntry(left, VERSION, file).text : left;
    },
  };
}

function filesFor({ home, env }: ConnectOptions): HostFiles {
  const folder = join(userHome(env), '.cursor');
  return {
    ownFiles: {},
    configs: [jsonConfig(join(folder, 'mcp.json'), [serverEntry(home)]), hooksConfig(join(folder, 'hooks.json'), home)],
  };
}

export const setup: HostSetup = { filesFor, nextStep: (name) => message('hosts.restart', { name }) };
