// Which terminal to open, and how to tell it what to run.
import { parse } from 'shell-quote';
import { refusal } from '../../text/refusal';

export interface System {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  /** The path of a program, if it is installed. */
  find: (name: string) => string | undefined;
}

const PLACEHOLDER = '{command}';

/** What goes before the command, for the terminals that do not take `-e`. */
const OWN_ARGUMENTS = new Map([
  ['xdg-terminal-exec', []],
  ['gnome-terminal', ['--']],
  ['ptyxis', ['--']],
  ['kgx', ['--']],
  ['xfce4-terminal', ['-x']],
  ['mate-terminal', ['-x']],
  ['terminator', ['-x']],
  ['kitty', []],
  ['foot', []],
  ['wezterm', ['start', '--']],
  ['wt', ['new-tab']],
  ['conhost', []],
]);

/** The first two stand for the one that the user or the system chose. */
const LINUX_TERMINALS = [
  ...['xdg-terminal-exec', 'x-terminal-emulator', 'ptyxis', 'gnome-terminal', 'kgx', 'konsole', 'xfce4-terminal'],
  ...['mate-terminal', 'ghostty', 'kitty', 'alacritty', 'wezterm', 'foot', 'xterm'],
];

function withArguments(program: string, args: string[], command: string[]): string[] {
  if (args.includes(PLACEHOLDER)) return [program, ...args.flatMap((word) => (word === PLACEHOLDER ? command : word))];
  const name = program.replace(/^.*[\\/]|\.exe$/gi, '');
  const lead = (OWN_ARGUMENTS.get(name) ?? ['-e']).filter((word) => !args.includes(word));
  return [program, ...args, ...lead, ...command];
}

const inMacApp = (app: string, command: string[]) => ['/usr/bin/open', '-a', app, ...command];

function usualTerminal(command: string[], { platform, env, find }: System): string[] {
  if (platform === 'darwin') return inMacApp('Terminal', command);
  const names = platform === 'win32' ? ['wt', 'conhost'] : [env.TERMINAL ?? [], LINUX_TERMINALS].flat();
  const program = names.map((name) => find(name)).find(Boolean);
  if (!program) throw refusal('terminal.none');
  return withArguments(program, [], command);
}

/** The program and arguments that open the terminal of the `terminal` setting, running `command`. */
export function terminalCommand(setting: string, command: string[], system: System): string[] {
  // No shell runs it. A backslash is left alone because Windows paths are made of them.
  const [name, ...args] = parse(setting, system.env, { escape: '^' }).filter((word) => typeof word === 'string');
  if (name === undefined) return usualTerminal(command, system);
  const program = system.find(name);
  if (program) return withArguments(program, args, command);
  if (system.platform === 'darwin' && args.length === 0) return inMacApp(name, command);
  throw refusal('terminal.not-found', { name });
}
