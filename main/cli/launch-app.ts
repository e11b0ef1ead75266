import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isAppRunning } from '../agents/waiting/answers';
import { ledgerbarHome } from '../settings/home';
import { packagedApp, packageRoot } from '../settings/installation';
import { refusal } from '../text/refusal';
import { existingPath } from '../fs/existing-path';

export interface LaunchRequest {
  action: 'open' | 'toggle' | 'quit';
  path?: string;
}

/** Electron's program. It is downloaded if need be; with `--if-installed` it is not, and the path is empty. */
function installedElectron(...flags: '--if-installed'[]): string {
  const finder = spawnSync(process.execPath, [join(packageRoot(), 'scripts', 'electron-path.js'), ...flags], {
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
  const app = packagedApp();
  // An AppImage is mounted at a path that lasts only as long as this process.
  if (app) return { program: env.APPIMAGE ?? app.program, args, env };
  return { program: installedElectron(), args: [packageRoot(), ...args], env };
}

export async function launchApp(request: LaunchRequest): Promise<void> {
  // Quitting is not worth a download. With no Electron here, only another installation can be running.
  if (request.action === 'quit' && !packagedApp() && !installedElectron('--if-installed')) {
    if (isAppRunning(ledgerbarHome())) throw refusal('cli.other-installation');
    return;
  }
  const { program, args, env } = appCommand(request);
  // Windows lets nobody delete a folder that a program runs in, and this one may be a worktree.
  const app = spawn(program, args, { cwd: homedir(), env, detached: true, stdio: 'ignore' });
  await once(app, 'spawn');
  app.unref();
}
