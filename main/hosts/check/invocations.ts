// Reads from a host's files how it really starts us, whatever the host and whoever has edited them.
import { parse as parseJson } from 'jsonc-parser';
import { extname } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { launcherPath } from '../launcher';
import { type Fields, fieldsIn } from '../protocol/fields';
import { posixWord, powerShellWord } from '../terminal/command-line';

export interface Invocation {
  program: string;
  args: string[];
  /** The variables that the entry itself sets. */
  env?: Fields;
}

export interface Target {
  hostId: string;
  home: string;
  platform: NodeJS.Platform;
}

/** A command written as JSON inside another language: the setting of a plugin. */
const EMBEDDED_COMMAND = /\{\s*"command":(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}/g;

function objectsIn(value: unknown): Fields[] {
  if (typeof value !== 'object' || value === null) return [];
  return [value as Fields, ...Object.values(value).flatMap(objectsIn)];
}

/** Every object in a file, at any depth. */
export function entriesIn(file: string, text: string): Fields[] {
  const content = text.replace(/^\uFEFF/, '');
  if (extname(file) === '.toml') return objectsIn(parseToml(content));
  const documents = extname(file).startsWith('.json') ? [content] : (content.match(EMBEDDED_COMMAND) ?? []);
  return documents.flatMap((document) => objectsIn(parseJson(document)));
}

function inShell(line: string, platform: NodeJS.Platform): Invocation {
  if (platform !== 'win32') return { program: '/bin/sh', args: ['-c', line] };
  return { program: 'powershell.exe', args: ['-NoProfile', '-NonInteractive', '-Command', line] };
}

/** Hosts take a program with its arguments, or a line for a shell, which some name by its shell. */
function invocationOf(entry: Fields, { home, platform }: Target): Invocation | undefined {
  const launcher = launcherPath(home, 'ledgerbar', platform);
  const command = entry[platform === 'win32' ? 'powershell' : 'bash'] ?? entry.command;
  const env = fieldsIn(entry.env ?? entry.environment);
  const [program, ...args] = [command, entry.args].flat().filter((word) => typeof word === 'string');
  if (program === undefined) return undefined;
  // cmd takes `^` for an escape.
  const isLauncher = (word: string) => word === launcher || word.replace(/\^(.)/g, '$1') === launcher;
  if (args.length > 0) return [program, ...args].some(isLauncher) ? { program, args, env } : undefined;
  const spellings = [launcher, posixWord(launcher), powerShellWord(launcher)];
  return spellings.some((spelling) => program.includes(spelling)) ? { ...inShell(program, platform), env } : undefined;
}

/** Each different way in which the entries start our MCP server and our hook. The user's own commands are left out. */
export function invocationsIn(entries: Fields[], target: Target): Record<'server' | 'hook', Invocation[]> {
  const all = entries.flatMap((entry) => invocationOf(entry, target) ?? []);
  const different = [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
  const running = (subcommand: string) => {
    const afterLauncher = new RegExp(`ledgerbar(\\.cmd)?['"]? +${subcommand}(?![\\w-])`);
    return different.filter(({ program, args }) => afterLauncher.test([program, ...args].join(' ')));
  };
  return { server: running('mcp'), hook: running(`hook +${target.hostId}`) };
}
