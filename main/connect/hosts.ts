import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { version } from '../../package.json';
import { errorMessage, Refusal } from '../files/refusal';
import { userHome } from '../settings/home';
import type { JsonEntry } from './json-edit';
import { launcherCommand, launcherPath, packageRoot, shellWord } from './launcher';
import type { Host } from './names';

export interface Wish {
  home: string;
  env: NodeJS.ProcessEnv;
  /** Also turn on the host's own task list. */
  taskList: boolean;
}

/** Entries for a JSON file, or the blocks of text to add at the end of another, given what it holds. */
export type ConfigEdit = { file: string } & ({ entries: JsonEntry[] } | { blocks: (text: string) => string[] });

interface HostSetup {
  /** Files of our own, by path. */
  own: Record<string, string>;
  edits: ConfigEdit[];
  advice: string;
}

export const pluginFolder = (home: string, host: Host): string => join(home, 'plugins', host);
const resource = (path: string) => readFileSync(join(packageRoot(), 'resources', 'plugins', path), 'utf8');
const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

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

function claude({ home, env, taskList }: Wish): HostSetup {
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
  const entries = [
    { path: ['extraKnownMarketplaces', 'ledgerbar'], value: { source: { source: 'directory', path: market } } },
    { path: ['enabledPlugins', 'ledgerbar@ledgerbar'], value: true },
    { path: ['permissions', 'allow'], value: 'mcp__plugin_ledgerbar_ledgerbar', isItem: true },
    ...(taskList ? [{ path: ['env', 'CLAUDE_CODE_ENABLE_TODO_TOOLS'], value: '1' }] : []),
  ];
  return {
    own: Object.fromEntries(Object.entries(files).map(([path, text]) => [join(market, path), text])),
    edits: [{ file: join(env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude'), 'settings.json'), entries }],
    advice: 'Start a new Claude Code session.',
  };
}

function codex({ home, env, taskList }: Wish): HostSetup {
  const folder = env.CODEX_HOME || join(userHome(env), '.codex');
  const file = join(folder, 'config.toml');
  const { command, args } = launcherCommand(home, 'mcp', '--hooked');
  const server = `[mcp_servers.ledgerbar]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\ndefault_tools_approval_mode = "approve"\n`;
  const parse = (text: string) => parseToml(text.replace(/^\uFEFF/, '')) as { tools?: { update_plan?: unknown } };

  function blocks(text: string): string[] {
    try {
      const wanted = [
        server,
        ...(taskList && !parse(text).tools?.update_plan ? ['[tools.update_plan]\nenabled = true\n'] : []),
      ];
      parse([text, ...wanted].join('\n'));
      return wanted;
    } catch (error) {
      throw new Refusal(
        'unreadable',
        `${file} cannot take [mcp_servers.ledgerbar], and was left as it is: ${errorMessage(error).split('\n', 1).join('')}`,
      );
    }
  }
  const hook = { command: `${shellWord(launcherPath(home))} hook codex` };
  return {
    own: {},
    edits: [
      { file, blocks },
      {
        file: join(folder, 'hooks.json'),
        entries: EVENTS.map((event) => ({ path: ['hooks', event], value: hookGroup(event, hook), isItem: true })),
      },
    ],
    advice: 'Codex skips new hooks until you approve them: start it and run /hooks.',
  };
}

function dsh({ home, env }: Wish): HostSetup {
  const plugin = join(pluginFolder(home, 'dsh'), 'ledgerbar.mjs');
  const file = join(env.DSH_HOME || join(userHome(env), '.dsh'), 'cordis.patch.yml');
  function blocks(text: string): string[] {
    const first = /^(?!#|---|\s*$).*/m.exec(text.replace(/^\uFEFF/, ''))?.[0] ?? '- ';
    if (!first.startsWith('-'))
      throw new Refusal(
        'unreadable',
        `${file} is not a list with one "- " item to a line. Rewrite it so, or delete it if it is only [].`,
      );
    return [
      `- insert:\n    - id: ledgerbar\n      name: ${JSON.stringify(plugin)}\n      config: ${JSON.stringify(launcherCommand(home, 'hook', 'dsh'))}\n`,
    ];
  }
  return { own: { [plugin]: resource('dsh/ledgerbar.mjs') }, edits: [{ file, blocks }], advice: 'Restart DSH.' };
}

const overMcp =
  (name: string, path: string) =>
  ({ home, env }: Wish): HostSetup => ({
    own: {},
    edits: [
      {
        file: join(userHome(env), path),
        entries: [{ path: ['mcpServers', 'ledgerbar'], value: launcherCommand(home, 'mcp') }],
      },
    ],
    advice: `Restart ${name}.`,
  });

export const setups: Record<Host, (wish: Wish) => HostSetup> = {
  claude,
  codex,
  dsh,
  cursor: overMcp('Cursor', '.cursor/mcp.json'),
  gemini: overMcp('Gemini CLI', '.gemini/settings.json'),
};
