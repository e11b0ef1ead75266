import { join, resolve } from 'node:path';
import { userHome } from '../../settings/home';
import { message } from '../../text/message';
import { blockConfig, renewing } from '../config/block-config';
import { type HostEntry, jsonConfig } from '../config/json-config';
import { findHooks, findOutdatedHooks, runsLauncher } from '../config/recognise';
import { tomlTable } from '../config/toml-table';
import { hookCommand } from '../hook-command';
import { earlierLauncherCommand, launcherCommand, type LauncherCommand, launcherPath } from '../launcher';
import { type Hook, hookGroup, SHARED_HOOKS } from '../protocol/registration';
import type { ConnectOptions, HostFiles, HostSetup } from '../setup';

/** At most one for each event. Codex skips a hook that names a field which the event lacks. */
const HOOKS: Hook[] = [...SHARED_HOOKS, { event: 'PermissionRequest' }, { event: 'Interrupt', timeout: 3 }];

/** A connection that lacks the hook of another event works, and is only out of date. */
const ESSENTIAL_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PermissionRequest',
  'Stop',
  'SessionEnd',
];

/** Codex gives a server only the variables that it asks for. These say where the host, ledgers and memory are. */
const PASSED_VARIABLES = [
  'CODEX_HOME',
  'DSH_HOME',
  'TODO_ROOT',
  'CODEBUDDY_CONFIG_DIR',
  'WORKBUDDY_CONFIG_DIR',
  'WORKBUDDY_DATA_FOLDER_NAME',
  'WORKBUDDY_INSTANCE_NUMBER',
  'WORKBUDDY_FORCE_NO_INSTANCE_NUMBER',
];

/** The scan at a turn's end needs the user's whole environment, with its keys, keychain and proxy. A command has that. */
const withItsRoute = (hook: Hook): Hook => (hook.event === 'Stop' ? { ...hook, fields: undefined } : hook);

const commandLines = ({ command, args }: LauncherCommand) =>
  `command = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n`;

function filesFor({ home, env, taskList }: ConnectOptions): HostFiles {
  const folder = resolve(env.CODEX_HOME || join(userHome(env), '.codex'));
  const file = join(folder, 'config.toml');
  const start = commandLines(launcherCommand(home, 'mcp', '--hooked'));
  const earlierStart = commandLines(earlierLauncherCommand(home, 'mcp', '--hooked'));
  const server = tomlTable(file, ['mcp_servers', 'ledgerbar'], {
    body: `${start}default_tools_approval_mode = "approve"\n`,
    addedLine: `env_vars = ${JSON.stringify(PASSED_VARIABLES)}`,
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
  const forms = {
    hostId: 'codex',
    command: (words: string[]) => ({ command: hookCommand(home, words) }),
    server: 'ledgerbar',
    commonFields: ['session_id', 'cwd'],
  };
  // The second is what earlier versions wrote on Windows, and PowerShell cannot run.
  const commands = [hookCommand(home, ['hook', 'codex']), `"${launcherPath(home)}" hook codex`];
  const hooks = HOOKS.map((hook): HostEntry => {
    const group = hookGroup(withItsRoute(hook), forms);
    return {
      path: ['hooks', hook.event],
      value: group,
      isItem: true,
      isOptional: !ESSENTIAL_EVENTS.includes(hook.event),
      findOurs: (groups) => findHooks(groups, commands),
      findOutdated: (groups, written) => findOutdatedHooks(groups, commands, group, written),
    };
  });
  return {
    ownFiles: {},
    configs: [
      blockConfig(file, [renewing(server, earlierStart, start), plan]),
      jsonConfig(join(folder, 'hooks.json'), hooks),
    ],
  };
}

export const setup: HostSetup = {
  filesFor,
  turnsOnTaskList: ({ blocks }) => blocks.some((block) => block.includes('[tools.update_plan]')),
  nextStep: (name) => message('hosts.approve-hooks', { name, command: '/hooks' }),
};
