import { join, resolve } from 'node:path';
import { version } from '../../../package.json';
import { userHome } from '../../settings/home';
import { message } from '../../text/message';
import { type HostEntry, jsonConfig } from '../config/json-config';
import { indexesOf } from '../config/recognise';
import { launcherCommand } from '../launcher';
import { CALL_FIELDS, type Hook, hookGroup, SHARED_HOOKS } from '../protocol/registration';
import { type ConnectOptions, type HostFiles, type HostSetup, pluginFolder, pluginResource } from '../setup';

const TASK_LIST_VARIABLE = 'CLAUDE_CODE_ENABLE_TODO_TOOLS';
const PERMISSION = 'mcp__plugin_ledgerbar_ledgerbar';

/** Its time-out is the longest that a session can be idle and still be woken: two weeks. */
const WAITER = { args: ['hook', 'wait-claude'], timeout: 14 * 24 * 60 * 60, settings: { asyncRewake: true } };

const HOOKS: Hook[] = [
  ...SHARED_HOOKS,
  { event: 'SessionStart', ...WAITER },
  // Waking uses a waiter up, and a turn that is cut short has no Stop to start the next.
  { event: 'UserPromptSubmit', ...WAITER },
  { event: 'Stop', ...WAITER },
  // It stays while the panel could answer, and leaves by itself before this time.
  { event: 'PermissionRequest', timeout: 86_400 },
  { event: 'StopFailure' },
  { event: 'PostToolUseFailure', fields: [...CALL_FIELDS, 'error', 'is_interrupt'] },
];

const json = (value: unknown) => () => `${JSON.stringify(value, null, 2)}\n`;

/** Our plugin lies in a marketplace of its own in Ledgerbar's home, which the host's settings point at. */
function filesFor({ home, env, taskList }: ConnectOptions): HostFiles {
  const market = pluginFolder(home, 'claude');
  const about = { name: 'ledgerbar', description: 'The task ledger, a plan, parked items and shared memory' };
  const forms = {
    hostId: 'claude',
    command: (args: string[]) => launcherCommand(home, ...args),
    server: 'plugin:ledgerbar:ledgerbar',
    commonFields: ['session_id', 'cwd', 'transcript_path', 'agent_id'],
  };
  const groupsOf = (event: string) =>
    HOOKS.filter((hook) => hook.event === event).map((hook) => hookGroup(hook, forms));
  const hooks = HOOKS.map(({ event }) => [event, groupsOf(event)] as const);
  const files = {
    '.claude-plugin/marketplace.json': json({
      name: 'ledgerbar',
      owner: { name: 'Ledgerbar' },
      plugins: [{ ...about, source: './ledgerbar' }],
    }),
    'ledgerbar/.claude-plugin/plugin.json': json({ ...about, version, author: { name: 'Ledgerbar' } }),
    'ledgerbar/hooks/hooks.json': json({ hooks: Object.fromEntries(hooks) }),
    'ledgerbar/.mcp.json': json({ mcpServers: { ledgerbar: launcherCommand(home, 'mcp', '--hooked') } }),
    'ledgerbar/commands/todo.md': pluginResource('claude/todo.md'),
    'ledgerbar/commands/todos.md': pluginResource('claude/todos.md'),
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
      value: PERMISSION,
      isItem: true,
      isOptional: true,
      isPermission: true,
      findOurs: (found) => indexesOf(found, (rule) => rule === PERMISSION).map((index) => [index]),
    },
    ...(taskList ? [{ path: ['env', TASK_LIST_VARIABLE], value: '1', isOptional: true }] : []),
  ];
  const file = resolve(env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude'), 'settings.json');
  return {
    ownFiles: Object.fromEntries(Object.entries(files).map(([path, text]) => [join(market, path), text])),
    configs: [jsonConfig(file, entries)],
  };
}

export const setup: HostSetup = {
  filesFor,
  turnsOnTaskList: ({ entries }) => entries.some(({ path }) => path.includes(TASK_LIST_VARIABLE)),
  nextStep: (name) => message('hosts.start-session', { name }),
};
