import { join, resolve } from 'node:path';
import { userHome } from '../../settings/home';
import { message } from '../../text/message';
import { type HostEntry, jsonConfig, type Renewal } from '../config/json-config';
import { findHooks, findOutdatedHooks, runsLauncher } from '../config/recognise';
import { neverFailingHookCommand } from '../hook-command';
import { launcherCommand } from '../launcher';
import { type Fields, fieldsIn } from '../protocol/fields';
import type { ConnectOptions, HostFiles, HostSetup } from '../setup';

const HOOKS = [
  { event: 'SessionStart' },
  { event: 'BeforeAgent' },
  { event: 'BeforeTool', matcher: '^(write_file|replace|run_shell_command|ask_user|mcp_ledgerbar_.*)$' },
  { event: 'AfterTool' },
  { event: 'Notification' },
  { event: 'PreCompress', matcher: 'manual' },
  { event: 'AfterAgent' },
  { event: 'SessionEnd' },
];
const TIMEOUT_MS = 10_000;

function argsOf(server: unknown): unknown[] {
  const { args } = fieldsIn(server);
  return Array.isArray(args) ? args : [];
}

function filesFor({ home, env }: ConnectOptions): HostFiles {
  const file = join(resolve(env.GEMINI_CLI_HOME || userHome(env)), '.gemini', 'settings.json');
  const isToolsOnly = (found: unknown) => runsLauncher(found, home) && !argsOf(found).includes('--hooked');
  const launcher = launcherCommand(home, 'mcp', '--hooked');
  /** What the user has set in the entry stays, unless it starts the launcher as an earlier version did on Windows. */
  function withHooks(found: unknown): Renewal {
    const entry = fieldsIn(found);
    const start = entry.command === launcher.command ? { args: [...argsOf(found), '--hooked'] } : launcher;
    return { below: [], value: { ...entry, ...start, trust: entry.trust ?? true } };
  }
  const server: HostEntry = {
    path: ['mcpServers', 'ledgerbar'],
    // Without `trust` it asks before each of our tools, and under `-p` offers none of them.
    value: { ...launcher, trust: true },
    findOurs: (found) => (runsLauncher(found, home) ? [[]] : []),
    findOutdated: (found) => (isToolsOnly(found) ? [withHooks(found)] : []),
  };
  const command = neverFailingHookCommand(home, ['hook', 'gemini']);
  const hooks = HOOKS.map(({ event, matcher }): HostEntry => {
    const handler = { name: 'ledgerbar', type: 'command', command, timeout: TIMEOUT_MS };
    const group = { ...(matcher && { matcher }), hooks: [handler] };
    return {
      path: ['hooks', event],
      value: group,
      isItem: true,
      findOurs: (groups) => findHooks(groups, command),
      findOutdated: (groups, written) => findOutdatedHooks(groups, command, group, written),
    };
  });
  const config = jsonConfig(file, [server, ...hooks]);
  // A server that gives the rules itself works without hooks, so such a connection is only out of date.
  const toolsOnly = jsonConfig(file, [{ ...server, works: isToolsOnly }]);
  const isConnected = (text: string) => config.isConnected(text) || toolsOnly.isConnected(text);
  return { ownFiles: {}, configs: [{ ...config, isConnected }] };
}

const namesUs = (list: unknown) => Array.isArray(list) && list.includes('ledgerbar');

function switchesIn(settings: Fields): string[] {
  const { enabled, disabled } = fieldsIn(settings.hooksConfig);
  const { allowed, excluded } = fieldsIn(settings.mcp);
  const isInTheWay = {
    'hooksConfig.enabled': enabled === false,
    'hooksConfig.disabled': namesUs(disabled),
    'mcp.allowed': Array.isArray(allowed) && allowed.length > 0 && !namesUs(allowed),
    'mcp.excluded': namesUs(excluded),
  };
  return Object.entries(isInTheWay).flatMap(([name, isSo]) => (isSo ? name : []));
}

export const setup: HostSetup = { filesFor, switchesIn, nextStep: (name) => message('hosts.restart', { name }) };
