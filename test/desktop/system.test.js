import { expect, it } from 'vitest';
import * as system from '../../main/desktop/system';
import { searchedFolders } from '../../main/fs/find-program';
import { isPassingPlace } from '../../main/hosts/passing-place';
import { defaultSettings } from '../../main/settings/schema';
import { settingsFrom } from '../../main/settings/settings';
import { isEverydayShortcut } from '../../main/settings/shortcut';

const onEach = (decide) => ['darwin', 'linux', 'win32'].map(decide);

it.each([
  ['', { XDG_SESSION_TYPE: 'wayland' }, 'wayland'],
  ['auto', { XDG_SESSION_TYPE: 'wayland' }, 'wayland'],
  ['wayland', {}, 'wayland'],
  ['x11', { XDG_SESSION_TYPE: 'wayland' }, 'xwayland'],
  ['x11', { XDG_SESSION_TYPE: 'tty', WAYLAND_DISPLAY: 'wayland-1' }, 'xwayland'],
  ['x11', { XDG_SESSION_TYPE: 'x11' }, 'other'],
])('with the switch "%s" in %j, Linux is %s', (ozone, env, expected) => {
  expect(onEach((platform) => system.windowingOf(platform, ozone, env))).toEqual(['other', expected, 'other']);
});

it('asks for a kind of window that floats', () => {
  expect(onEach((platform) => system.windowTypeOf(platform, 'other'))).toEqual(['panel', undefined, undefined]);
  expect(system.windowTypeOf('linux', 'xwayland')).toBe('dialog');
});

it('listens for clicks on notifications of an earlier run only where Electron reports them', () => {
  expect(onEach(system.reportsEarlierNotifications)).toEqual([false, false, true]);
});

it('keeps a copy from source apart from the installed one on Windows', () => {
  const installed = { name: 'Ledgerbar', id: 'app.ledgerbar' };
  expect(onEach((platform) => system.windowsIdentity(platform, true))).toEqual([undefined, undefined, installed]);
  expect(system.windowsIdentity('win32', false)).toEqual({ name: 'Ledgerbar (source)', id: 'app.ledgerbar.source' });
});

it('opens hidden at login on macOS, and only when installed', () => {
  const openedAtLogin = (wasOpenedAtLogin) => () => ({ wasOpenedAtLogin });
  expect(onEach((platform) => system.startsHidden(platform, openedAtLogin(true)))).toEqual([true, false, false]);
  expect(system.startsHidden('darwin', openedAtLogin(false))).toBe(false);
  expect(onEach((platform) => system.canLaunchAtLogin(platform, false))).toEqual([false, true, true]);
  expect(system.canLaunchAtLogin('darwin', true)).toBe(true);
});

it('does not take a login item that awaits approval for a refusal', () => {
  expect(system.loginOutcome(true, { openAtLogin: false, status: 'requires-approval' })).toBe('needs-approval');
  expect(system.loginOutcome(true, { openAtLogin: false })).toBe('refused');
  expect(system.loginOutcome(false, { openAtLogin: false, status: 'requires-approval' })).toBe('done');
});

it('opens the tray menu on Control-click on macOS', () => {
  expect(onEach((platform) => system.opensTrayMenu(platform, { ctrlKey: true }))).toEqual([true, false, false]);
  expect(system.opensTrayMenu('darwin', { ctrlKey: false })).toBe(false);
});

it.each([
  ['/Volumes/Ledgerbar 0.2.0-arm64/Ledgerbar.app/Contents/Resources/app.asar', true],
  ['/private/var/folders/x/T/AppTranslocation/1A/d/Ledgerbar.app/Contents/Resources/app.asar', true],
  ['/Applications/Ledgerbar.app/Contents/Resources/app.asar', false],
  ['/Volumes/Work/Ledgerbar.app/Contents/Resources/app.asar', false],
])('on macOS, %s will be gone later: %s', (path, expected) => {
  expect(onEach((platform) => isPassingPlace(path, platform))).toEqual([expected, false, false]);
});

it('with Finder’s PATH, prefers Homebrew’s git and finds an editor in its bundle', () => {
  const folders = (platform) => searchedFolders(['/usr/bin', '/bin'], platform, '/Users/me');
  const prefersHomebrew = (platform) =>
    folders(platform).indexOf('/opt/homebrew/bin') < folders(platform).indexOf('/usr/bin');
  expect(onEach(prefersHomebrew)).toEqual([true, false, false]);
  const bundle = '/Users/me/Applications/Cursor.app/Contents/Resources/app/bin';
  expect(onEach((platform) => folders(platform).includes(bundle))).toEqual([true, false, false]);
});

it('has a default shortcut that every system can spare, and keeps one that was chosen', () => {
  expect(onEach((platform) => isEverydayShortcut(defaultSettings.shortcut, platform))).toEqual([false, false, false]);
  const shortcut = 'CommandOrControl+Alt+Space';
  expect(defaultSettings.shortcut).not.toBe(shortcut);
  expect(settingsFrom(JSON.stringify({ shortcut }), 'settings.json').settings.shortcut).toBe(shortcut);
});
