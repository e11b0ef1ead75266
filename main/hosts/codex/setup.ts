import { join, resolve } from 'node:path';
import { userHome } from '../../settings/home';
import { message } from '../../text/message';
import { blockConfig } from '../config/block-config';
import { jsonConfig } from '../config/json-config';
import { findHooks, runsLauncher } from '../config/recognise';
import { tomlTable } from '../config/toml-table';
import { launcherCommand, launcherPath, shellWord } from '../launcher';
import { type Hook, hookGroup, SHARED_HOOKS } from '../protocol/registration';
import type { ConnectOptions, HostFiles, HostSetup } from '../setup';

/** At most one for each event. */
const HOOKS: Hook[] = [...SHARED_HOOKS];

function filesFor({ home, env, taskList }: ConnectOptions): HostFiles {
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
  const commandLine = (words: string[]) => [shellWord(launcherPath(home)), ...words].join(' ');
  const forms = { hostId: 'codex', command: (words: string[]) => ({ command: commandLine(words) }) };
  const hooks = HOOKS.map((hook) => ({
    path: ['hooks', hook.event],
    value: hookGroup(hook, forms),
    isItem: true,
    findOurs: (groups: unknown) => findHooks(groups, commandLine(['hook', 'codex'])),
  }));
  return {
    ownFiles: {},
    configs: [blockConfig(file, [server, plan]), jsonConfig(join(folder, 'hooks.json'), hooks)],
  };
}

export const setup: HostSetup = {
  filesFor,
  turnsOnTaskList: ({ blocks }) => blocks.some((block) => block.includes('[tools.update_plan]')),
  nextStep: (name) => message('hosts.approve-hooks', { name, command: '/hooks' }),
};
