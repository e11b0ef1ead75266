// Writes a command for a shell, so that every word of it stays a word.
import { refusal } from '../../text/refusal';

export interface Command {
  cwd: string;
  program: string;
  args: string[];
  /** Set on top of the shell's own variables. The names are ours, and only the values are quoted. */
  env: Record<string, string>;
}

export const posixWord = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** PowerShell takes the curly quotes for quotes too. */
export const powerShellWord = (text: string): string => `'${text.replace(/['\u2018-\u201B]/g, '$&$&')}'`;

function posixLine({ cwd, program, args, env }: Command): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${posixWord(value)}`);
  return `cd ${posixWord(cwd)} && ${[...variables, ...[program, ...args].map(posixWord)].join(' ')}`;
}

/**
 * Windows PowerShell does not escape a double quote or a final backslash for the program that it starts. What is not
 * an `.exe` may be a batch file, as npm installs, and then cmd reads the arguments again.
 */
function assertPassesOnWindows({ program, args }: Command): void {
  const unsafe = /\.exe$/i.test(program) ? /"|\\$/ : /["%!^&|<>()\r\n]|\\$/;
  const word = args.find((each) => unsafe.test(each));
  if (word !== undefined) throw refusal('terminal.unsafe-word', { word });
}

/** Windows PowerShell has no `&&`. */
function powerShellLine(command: Command): string {
  assertPassesOnWindows(command);
  const { cwd, program, args, env } = command;
  const steps = [
    ...Object.entries(env).map(([name, value]) => `$env:${name} = ${powerShellWord(value)}`),
    `& ${[program, ...args].map(powerShellWord).join(' ')}`,
  ];
  return `Set-Location -LiteralPath ${powerShellWord(cwd)}; if ($?) { ${steps.join('; ')} }`;
}

/** For PowerShell on Windows, and for a POSIX shell elsewhere. */
export const commandLine = (command: Command, platform: NodeJS.Platform): string =>
  platform === 'win32' ? powerShellLine(command) : posixLine(command);

/** PowerShell and its arguments. The line is encoded, so that no program on the way finds anything in it to interpret. */
export function inPowerShell(line: string, ...flags: string[]): string[] {
  return ['powershell.exe', '-NoLogo', ...flags, '-EncodedCommand', Buffer.from(line, 'utf16le').toString('base64')];
}
