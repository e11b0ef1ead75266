import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix, win32 } from 'node:path';
import { fileURLToPath } from 'node:url';
import { replaceFile } from '../fs/durable';
import { posixWord } from './terminal/command-line';

const isWindows = process.platform === 'win32';

export const COMMANDS = ['ledgerbar', 'todo-context'];

/** Every built file is in a folder directly below `dist`. */
export const packageRoot = (): string => join(dirname(fileURLToPath(import.meta.url)), '..', '..');

export const shellWord = (text: string): string => (isWindows ? `"${text}"` : posixWord(text));

/** Hosts are given this one path, which no upgrade moves. */
export const launcherPath = (home: string, name = 'ledgerbar', platform = process.platform): string =>
  platform === 'win32' ? win32.join(home, 'bin', `${name}.cmd`) : posix.join(home, 'bin', name);

/** For a host that starts a program without a shell. */
export function launcherCommand(home: string, ...args: string[]): { command: string; args: string[] } {
  return isWindows
    ? { command: 'cmd', args: ['/c', launcherPath(home), ...args] }
    : { command: launcherPath(home), args };
}

function runtime(name: string, env: NodeJS.ProcessEnv): { program: string; args: string[] } {
  const script = join(packageRoot(), 'dist', 'cli', `${name}.cjs`);
  const isPackaged = packageRoot().endsWith('.asar');
  // An AppImage is mounted at a new path on each run.
  const inImage = `process.argv.splice(1, 0, path.dirname(process.execPath) + '/resources/app.asar/dist/cli/${name}.cjs'); require(process.argv[1])`;
  if (isPackaged && env.APPIMAGE) return { program: env.APPIMAGE, args: ['-e', inImage, '--'] };
  // Node starts several times faster than Electron does as Node.
  return {
    program: (!isPackaged && process.versions.electron && env.npm_node_execpath) || process.execPath,
    args: [script],
  };
}

function launcherText(name: string, home: string, env: NodeJS.ProcessEnv): string {
  const { program, args } = runtime(name, env);
  const quoted = shellWord(program);
  const rest = args.map(shellWord).join(' ');
  if (isWindows) {
    return [
      '@echo off',
      'setlocal',
      `set "LEDGERBAR_HOME=${home}"`,
      'set ELECTRON_RUN_AS_NODE=1',
      'if defined NODE_EXTRA_CA_CERTS set "LEDGERBAR_EXTRA_CA_CERTS=%NODE_EXTRA_CA_CERTS%"',
      `${quoted} ${rest} %*`,
      '',
    ].join('\r\n');
  }
  return [
    '#!/bin/sh',
    '# Written by Ledgerbar, which keeps it pointing at the installed version.',
    `export LEDGERBAR_HOME=${shellWord(home)} ELECTRON_RUN_AS_NODE=1`,
    '# The packaged runtime unsets NODE_EXTRA_CA_CERTS, which the scan needs on a company network.',
    '[ -z "$NODE_EXTRA_CA_CERTS" ] || export LEDGERBAR_EXTRA_CA_CERTS="$NODE_EXTRA_CA_CERTS"',
    '# Node 22 and later start faster with this.',
    'export NODE_COMPILE_CACHE="$LEDGERBAR_HOME/compiled"',
    `program=${quoted}`,
    '[ -x "$program" ] || program=node',
    `exec "$program" ${rest} "$@"`,
    '',
  ].join('\n');
}

export function writeLauncher(home: string, env: NodeJS.ProcessEnv): void {
  for (const name of COMMANDS) {
    const path = launcherPath(home, name);
    const text = launcherText(name, home, env);
    if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    replaceFile(path, text, { mode: 0o755 });
  }
}
