import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix, win32 } from 'node:path';
import { replaceFile } from '../fs/durable';
import { isProgram } from '../fs/find-program';
import { commandScript, packagedApp, packageRoot, UNPACKED } from '../settings/installation';
import { refusal } from '../text/refusal';
import { checkInstalledNode } from './installed-node';
import { batchLauncher, GONE_ADVICE, shellLauncher, type Target } from './launcher-text';
import { isPassingPlace } from './passing-place';
import { posixWord } from './terminal/command-line';

export const COMMANDS = ['ledgerbar', 'todo-context'];

/** Hosts are given this one path, which no upgrade moves. */
export const launcherPath = (home: string, name = 'ledgerbar', platform = process.platform): string =>
  platform === 'win32' ? win32.join(home, 'bin', `${name}.cmd`) : posix.join(home, 'bin', name);

export interface LauncherCommand {
  command: string;
  args: string[];
}

/** As `launcherCommand`, for any system. */
export function launcherCommandOn(
  { platform, env }: Pick<NodeJS.Process, 'platform' | 'env'>,
  home: string,
  args: string[],
): LauncherCommand {
  const launcher = launcherPath(home, 'ledgerbar', platform);
  if (platform !== 'win32') return { command: launcher, args };
  // A host quotes a word only if it has a space. cmd drops the quotes of a first word that also has `&` or a bracket.
  const words = launcher.includes(' ') ? ['call', launcher] : [launcher.replace(/[&^]/g, '^$&')];
  // Without /d, the user's AutoRun commands would print before our reply.
  return {
    command: win32.join(env.SystemRoot ?? 'C:\\Windows', 'System32', 'cmd.exe'),
    args: ['/d', '/c', ...words, ...args],
  };
}

/** For a host that starts a program without a shell. */
export const launcherCommand = (home: string, ...args: string[]): LauncherCommand =>
  launcherCommandOn(process, home, args);

/** What earlier versions gave a host in place of `launcherCommand`. */
export const earlierLauncherCommand = (home: string, ...args: string[]): LauncherCommand =>
  process.platform === 'win32'
    ? { command: 'cmd', args: ['/c', launcherPath(home), ...args] }
    : launcherCommand(home, ...args);

function targetOf(name: string, home: string, env: NodeJS.ProcessEnv): Target {
  const app = packagedApp();
  if (!app) {
    const script = commandScript(packageRoot(), name);
    // Node starts several times faster than Electron does as Node.
    const program = (process.versions.electron && env.npm_node_execpath) || process.execPath;
    return { program, args: [script], code: script, runsOnNode: true };
  }
  if (!env.APPIMAGE) {
    const { program, archive } = app;
    // A batch file cannot compare two files' times.
    const node = process.platform === 'win32' ? undefined : checkInstalledNode(home, env);
    const quicker = node && { ...node, script: commandScript(archive + UNPACKED, name) };
    return { program, args: [commandScript(archive, name)], code: archive, runsOnNode: false, quicker };
  }
  // An AppImage is mounted at a new path on each run.
  const inImage = `process.argv.splice(1, 0, path.dirname(process.execPath) + '/resources/app.asar/dist/cli/${name}.cjs'); require(process.argv[1])`;
  return { program: env.APPIMAGE, args: ['-e', inImage, '--'], code: env.APPIMAGE, runsOnNode: false };
}

function writeScript(path: string, text: string): void {
  if (isProgram(path) && readFileSync(path, 'utf8') === text) return;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  replaceFile(path, text, { mode: 0o755 });
  // A file that is replaced keeps its permissions.
  if (!isProgram(path)) chmodSync(path, 0o755);
}

export function writeLauncher(home: string, env: NodeJS.ProcessEnv): void {
  if (isPassingPlace(packageRoot(), process.platform)) throw refusal('desktop.passing-place');
  for (const name of COMMANDS) {
    const target = targetOf(name, home, env);
    // On Windows this one is for Git Bash, which finds no batch file by its bare name.
    writeScript(join(home, 'bin', name), shellLauncher(home, target));
    if (process.platform === 'win32') writeScript(launcherPath(home, name), batchLauncher(home, target, env));
  }
}

/** For those who upgrade and never start the app. A launcher that leads to another copy of Ledgerbar is that copy's. */
export function renewEarlierLauncher(home: string, env: NodeJS.ProcessEnv): void {
  if (!existsSync(launcherPath(home))) return;
  const text = readFileSync(launcherPath(home), 'utf8');
  const script = commandScript(packageRoot());
  const leadsHere = text.includes(`"${script}"`) || text.includes(posixWord(script));
  if (leadsHere && !text.includes(GONE_ADVICE)) writeLauncher(home, env);
}
