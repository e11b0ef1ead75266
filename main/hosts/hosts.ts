import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { version } from '../../package.json';
import { userHome } from '../settings/home';
import { blockConfig } from './block-config';
import type { Addition, ConfigFile } from './config-file';
import { dshPatch } from './dsh-patch';
import { type HostEntry, jsonConfig } from './json-config';
import { launcherCommand, launcherPath, packageRoot, shellWord } from './launcher';
import type { Host } from './names';
import { findHooks, indexesOf, runsLauncher } from './recognise';
import { tomlTable } from './toml-table';

export interface ConnectOptions {
  home: string;
  env: NodeJS.ProcessEnv;
  /** Also turn on the host's own task list. */
  taskList: boolean;
}

interface HostSetup {
  /** Files of our own, by path. Each text is made only when it is to be written. */
  own: Record<string, () => string>;
  configs: ConfigFile[];
  advice: string;
}

const CLAUDE_TASK_LIST = 'CLAUDE_CODE_ENABLE_TODO_TOOLS';
const CLAUDE_PERMISSION = 'mcp__plugin_ledgerbar_ledgerbar';

export const turnsOnTaskList = ({ entries, blocks }: Addition): boolean =>
  entries.some(({ path }) => path.includes(CLAUDE_TASK_LIST)) ||
  blocks.some((block) => block.includes('[tools.update_plan]'));

export const pluginFolder = (home: string, host: Host): string => join(home, 'plugins', host);
const resource = (path: string) => () => readFileSync(join(packageRoot(), 'resources', 'plugins', path), 'utf8');
const json = (value: unknown) => () => `${JSON.stringify(value, null, 2)}\n`;

const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PermissionRequest',
  'Stop',
  'SessionEnd',
];
const GUARDED_TOOLS = 'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|apply_patch|mcp__.*ledgerbar.*';

function hookGroup(event: string, command: object) {
  return {
    ...(event === 'PreToolUse' && { matcher: GUARDED_TOOLS }),
    hooks: [{ type: 'command', ...command, timeout: event === 'SessionEnd' ? 3 : 10 }],
  };
}

function claude({ home, env, taskList }: ConnectOptions): HostSetup {
  const market = pluginFolder(home, 'claude');
  const about = { name: 'ledgerbar', description: 'The task ledger, a plan, parked items and shared memory' };
  const hooks = [...EVENTS, 'PostToolUseFailure'].map(
    (event) => [event, [hookGroup(event, launcherCommand(home, 'hook', 'claude'))]] as const,
  );
  const files = {
    '.claude-plugin/marketplace.json': json({
      name: 'ledgerbar',
      owner: { name: 'Ledgerbar' },
      plugins: [{ ...about, source: './ledgerbar' }],
    }),
    'ledgerbar/.claude-plugin/plugin.json': json({ ...about, version, author: { name: 'Ledgerbar' } }),
    'ledgerbar/hooks/hooks.json': json({ hooks: Object.fromEntries(hooks) }),
    'ledgerbar/.mcp.json': json({ mcpServers: { ledgerbar: launcherCommand(home, 'mcp', '--hooked') } }),
    'ledgerbar/commands/todo.md': resource('claude/todo.md'),
    'ledgerbar/commands/todos.md': resource('claude/todos.md'),
  };
  const wholeValue = (found: unknown) => (found === undefined ? [] : [[]]);
  const entries: HostEntry[] = [
    {
      path: ['extraKnownMarketplaces', 'ledgerbar'],
      value: { source: { source: 'directory', path: market } },
      findOurs: wholeValue,
      works: (found) => (found as { source?: { path?: unknown } } | null | undefined)?.source?.path === market,
    },
    {
      path: ['enabledPlugins', 'ledgerbar@ledgerbar'],
      value: true,
      findOurs: wholeValue,
      works: (found) => found === true,
    },
    {
      path: ['permissions', 'allow'],
      value: CLAUDE_PERMISSION,
      isItem: true,
      isOptional: true,
      isPermission: true,
      findOurs: (found) => indexesOf(found, (rule) => rule === CLAUDE_PERMISSION).map((index) => [index]),
    },
    ...(taskList ? [{ path: ['env', CLAUDE_TASK_LIST], value: '1', isOptional: true }] : []),
  ];
  const file = resolve(env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude'), 'settings.json');
  return {
    own: Object.fromEntries(Object.entries(files).map(([path, text]) => [join(market, path), text])),
    configs: [jsonConfig(file, entries)],
    advice: 'Start a new Claude Code session.',
  };
}

function codex({ home, env, taskList }: ConnectOptions): HostSetup {
  const folder = resolve(env.CODEX_HOME || join(userHome(env), '.codex'));
  const file = join(folder, 'config.toml');
  const { command, args } = launcherCommand(home, 'mcp', '--hooked');
  const server = tomlTable(file, ['mcp_servers', 'ledgerbar'], {
    body: `command = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\ndefault_tools_approval_mode = "approve"\n`,
    isWanted: true,
    isOurs: (table) => runsLauncher(table, home),
  });
  const plan = tomlTable(file, ['tools', 'update_plan'], {
    body: 'enabled = true\n',
    isWanted: taskList,
    isHostSetting: true,
    // Once the user has changed it, it is theirs.
    isOurs: (table) => JSON.stringify(table) === '{"enabled":true}',
  });
  const hook = `${shellWord(launcherPath(home))} hook codex`;
  const hooks = EVENTS.map((event) => ({
    path: ['hooks', event],
    value: hookGroup(event, { command: hook }),
    isItem: true,
    findOurs: (groups: unknown) => findHooks(groups, hook),
  }));
  return {
    own: {},
    configs: [blockConfig(file, [server, plan]), jsonConfig(join(folder, 'hooks.json'), hooks)],
    advice: 'Codex skips new hooks until you approve them: start it and run /hooks.',
  };
}

function dsh({ home, env }: ConnectOptions): HostSetup {
  const plugin = join(pluginFolder(home, 'dsh'), 'ledgerbar.mjs');
  const file = resolve(env.DSH_HOME || join(userHome(env), '.dsh'), 'cordis.patch.yml');
  return {
    own: { [plugin]: resource('dsh/ledgerbar.mjs') },
    configs: [blockConfig(file, [dshPatch(file, plugin, launcherCommand(home, 'hook', 'dsh'))])],
    advice: 'Restart DSH.',
  };
}

function overMcp(name: string, path: string) {
  return ({ home, env }: ConnectOptions): HostSetup => {
    const server: HostEntry = {
      path: ['mcpServers', 'ledgerbar'],
      value: launcherCommand(home, 'mcp'),
      findOurs: (found) => (runsLauncher(found, home) ? [[]] : []),
    };
    return { own: {}, configs: [jsonConfig(join(userHome(env), path), [server])], advice: `Restart ${name}.` };
  };
}

export const setups: Record<Host, (options: ConnectOptions) => HostSetup> = {
  claude,
  codex,
  dsh,
  cursor: overMcp('Cursor', '.cursor/mcp.json'),
  gemini: overMcp('Gemini CLI', '.gemini/settings.json'),
};
