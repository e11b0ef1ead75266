import { join, resolve } from 'node:path';
import { userHome } from '../../settings/home';
import { message } from '../../text/message';
import { type HostEntry, jsonConfig } from '../config/json-config';
import { indexesOf, runsLauncher } from '../config/recognise';
import { neverFailingHookCommand } from '../hook-command';
import { launcherCommand } from '../launcher';
import { fieldsIn } from '../protocol/fields';
import type { ConnectOptions, HostFiles, HostSetup } from '../setup';

const HOOKS = [
  { event: 'SessionStart' },
  { event: 'UserPromptSubmit' },
  { event: 'PreToolUse', matcher: 'Bash|Write|Edit|apply_patch|AskUserQuestion|ledgerbar-.*' },
  { event: 'PostToolUse' },
  { event: 'PostToolUseFailure' },
  { event: 'Notification' },
  { event: 'PreCompact' },
  { event: 'Stop' },
  { event: 'SessionEnd' },
];

/** A hook's command stands under the name of the shell that is to run it. */
export const shellOn = (platform: NodeJS.Platform) => (platform === 'win32' ? 'powershell' : 'bash');

function filesFor({ home, env }: ConnectOptions): HostFiles {
  const folder = resolve(env.COPILOT_HOME || join(userHome(env), '.copilot'));
  const server: HostEntry = {
    path: ['mcpServers', 'ledgerbar'],
    value: { type: 'local', ...launcherCommand(home, 'mcp', '--hooked'), tools: ['*'] },
    findOurs: (found) => (runsLauncher(found, home) ? [[]] : []),
  };
  const shell = shellOn(process.platform);
  const command = neverFailingHookCommand(home, ['hook', 'copilot']);
  const version: HostEntry = { path: ['version'], value: 1, works: (found) => found === 1 };
  const hooks = HOOKS.map(({ event, matcher }): HostEntry => ({
    path: ['hooks', event],
    value: { type: 'command', ...(matcher && { matcher }), [shell]: command, timeoutSec: 10 },
    isItem: true,
    findOurs: (found) => indexesOf(found, (hook) => fieldsIn(hook)[shell] === command).map((index) => [index]),
  }));
  return {
    ownFiles: {},
    configs: [
      jsonConfig(join(folder, 'mcp-config.json'), [server]),
      // It reads every file in this folder. Ours is not one of `ownFiles`, since those stay on disconnecting.
      jsonConfig(join(folder, 'hooks', 'ledgerbar.json'), [version, ...hooks]),
    ],
  };
}

export const setup: HostSetup = { filesFor, nextStep: (name) => message('hosts.restart', { name }) };
