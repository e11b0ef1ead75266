import { expect } from '@playwright/test';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const SCREEN = { width: 1440, height: 900 };

const windowsIn = (node) =>
  [...node.nodes, ...node.floating_nodes].flatMap((each) => (each.pid ? each : windowsIn(each)));

/** A compositor with no screen, and XWayland. `env` is what a program in its session is given. */
export async function startSway() {
  const folder = mkdtempSync(join(tmpdir(), 'sway-'));
  const config = [
    `output * resolution ${SCREEN.width}x${SCREEN.height}`,
    'xwayland force',
    'exec printenv DISPLAY WAYLAND_DISPLAY SWAYSOCK > starting && mv starting session',
  ];
  writeFileSync(join(folder, 'config'), config.join('\n'));
  const headless = { WLR_BACKENDS: 'headless', WLR_RENDERER: 'pixman', WLR_LIBINPUT_NO_DEVICES: '1' };
  const sway = spawn('sway', ['--config', 'config'], {
    cwd: folder,
    detached: true,
    env: { ...process.env, XDG_RUNTIME_DIR: folder, ...headless },
    stdio: 'ignore',
  });
  const ended = once(sway, 'exit');
  await expect.poll(() => existsSync(join(folder, 'session')), { message: 'sway starts' }).toBe(true);
  const [DISPLAY, WAYLAND_DISPLAY, SWAYSOCK] = readFileSync(join(folder, 'session'), 'utf8').split('\n');
  const env = { DISPLAY, WAYLAND_DISPLAY, SWAYSOCK, XDG_RUNTIME_DIR: folder, XDG_SESSION_TYPE: 'wayland' };
  const run = (program, ...args) => execFileSync(program, args, { env: { ...process.env, ...env }, encoding: 'utf8' });
  // With no keyboard, no window has the focus. This one stays plugged in, and types nothing.
  const keyboard = spawn('wtype', ['-s', '600000'], { env: { ...process.env, ...env }, stdio: 'ignore' });
  return {
    env,
    run,
    /** The panel as the compositor has it. Undefined while it is hidden. */
    panel: () => windowsIn(JSON.parse(run('swaymsg', '-t', 'get_tree'))).find(({ name }) => name === 'Ledgerbar'),
    async stop() {
      keyboard.kill();
      sway.kill();
      await ended;
      // An XWayland that was still starting outlives sway, in its process group.
      spawnSync('kill', ['-KILL', '--', `-${sway.pid}`]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
