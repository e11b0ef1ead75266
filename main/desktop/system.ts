// What the app does differently on each system.

export type Windowing = 'wayland' | 'xwayland' | 'other';

/** `ozonePlatform` is Chromium's switch of that name, or empty. Without it, Electron follows the session's type. */
export function windowingOf(platform: NodeJS.Platform, ozonePlatform: string, env: NodeJS.ProcessEnv): Windowing {
  if (platform !== 'linux') return 'other';
  const isWaylandSession = env.XDG_SESSION_TYPE === 'wayland';
  if (ozonePlatform === 'wayland' || (isWaylandSession && ozonePlatform !== 'x11')) return 'wayland';
  return isWaylandSession || env.WAYLAND_DISPLAY ? 'xwayland' : 'other';
}

/** On macOS a panel floats over full-screen apps. A tiling compositor leaves a dialog floating, at its own size. */
export function windowTypeOf(platform: NodeJS.Platform, windowing: Windowing): string | undefined {
  if (platform === 'darwin') return 'panel';
  return windowing === 'xwayland' ? 'dialog' : undefined;
}

/**
 * For notifications on Windows, Electron writes a Start Menu entry with the app's name and id. Run from source, it
 * must not replace that of an installed copy.
 */
export function windowsIdentity(platform: NodeJS.Platform, isPackaged: boolean) {
  if (platform !== 'win32') return undefined;
  if (isPackaged) return { name: 'Ledgerbar', id: 'app.ledgerbar' };
  return { name: 'Ledgerbar (source)', id: 'app.ledgerbar.source' };
}

/** Windows keeps notifications after the app has quit, and reports a click on one of those only to the app as a whole. */
export const reportsEarlierNotifications = (platform: NodeJS.Platform): boolean => platform === 'win32';

/** A login item on macOS takes no arguments, so from source it would start Electron without the app. */
export const canLaunchAtLogin = (platform: NodeJS.Platform, isPackaged: boolean): boolean =>
  platform !== 'darwin' || isPackaged;

/** macOS gives a login item no `--hidden`, and says instead that it opened the app. */
export const startsHidden = (platform: NodeJS.Platform, loginItem: () => { wasOpenedAtLogin: boolean }): boolean =>
  platform === 'darwin' && loginItem().wasOpenedAtLogin;

/** What the system made of a change to the login item. Only macOS has a `status`. */
export function loginOutcome(isWanted: boolean, now: { openAtLogin: boolean; status?: string }) {
  if (isWanted && now.status === 'requires-approval') return 'needs-approval';
  return now.openAtLogin === isWanted ? 'done' : 'refused';
}

/** On macOS, Control-click is the other way to a menu. */
export const opensTrayMenu = (platform: NodeJS.Platform, click: { ctrlKey?: boolean }): boolean =>
  platform === 'darwin' && click.ctrlKey === true;
