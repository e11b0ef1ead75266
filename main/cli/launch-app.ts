import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../hosts/launcher';
import { refusal } from '../text/refusal';
import { existingPath } from '../fs/existing-path';

export interface LaunchRequest {
  action: 'open' | 'toggle' | 'quit';
  path?: string;
}

function installedElectron(): string {
  const finder = spawnSync(process.execPath, [join(packageRoot(), 'scripts', 'electron-path.js')], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (finder.status !== 0) throw refusal('cli.no-electron');
  return finder.stdout.trim();
}

function linuxFlags({ DISPLAY, WAYLAND_DISPLAY }: NodeJS.ProcessEnv): string[] {
  if (!DISPLAY && !WAYLAND_DISPLAY) throw refusal('cli.no-display');
  return [
    // A native Wayland window cannot be placed or kept on top.
    DISPLAY ? '--ozone-platform=x11' : '--ozone-platform=wayland',
    // Chromium refuses to start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}

/** How to start the app. If it is running, the new process hands the request over and exits. */
export function appCommand({ action, path }: LaunchRequest, cwd = process.cwd()) {
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const request = [...(action === 'open' ? [] : [`--${action}`]), ...(path ? [existingPath(path, cwd)] : [])];
  const args = [...(process.platform === 'linux' ? linuxFlags(env) : []), ...request];
  const isPackaged = packageRoot().endsWith('.asar');
  // An AppImage is mounted at a path that lasts only as long as this process.
  if (isPackaged) return { program: env.APPIMAGE ?? process.execPath, args, env };
  return { program: installedElectron(), args: [packageRoot(), ...args], env };
}

export async function launchApp(request: LaunchRequest): Promise<void> {
  const { program, args, env } = appCommand(request);
  // Windows lets nobody delete a folder that a program runs in, and this one may be a worktree.
  const app = spawn(program, args, { cwd: homedir(), env, detached: true, stdio: 'ignore' });
  await once(app, 'spawn');
  app.unref();
}
