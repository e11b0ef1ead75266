import { app, shell } from 'electron';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { refusal } from '../text/refusal';
import { canLaunchAtLogin, loginOutcome } from './system';
import type { AppWorker } from './worker/app-worker';

/** Where macOS lets the user allow a login item. */
const LOGIN_ITEMS_PANE = 'x-apple.systempreferences:com.apple.LoginItems-Settings.extension';

/** The Desktop Entry format escapes once for the argument and again for the value. */
const desktopArgument = (text: string) =>
  `"${text
    .replace(/["`$\\]/g, '\\$&')
    .replaceAll('\\', '\\\\')
    .replaceAll('%', '%%')}"`;

async function setAutostartEntry(isOn: boolean, args: string[], worker: AppWorker): Promise<void> {
  const file = join(app.getPath('appData'), 'autostart', 'ledgerbar.desktop');
  if (!isOn) return rmSync(file, { force: true });
  const { APPIMAGE, LEDGERBAR_HOME, DISPLAY } = process.env;
  const command = [
    ...(LEDGERBAR_HOME ? ['env', `LEDGERBAR_HOME=${LEDGERBAR_HOME}`] : []),
    // An AppImage is mounted at a new path on each run.
    APPIMAGE ?? process.execPath,
    ...args,
    ...(DISPLAY ? ['--ozone-platform=x11'] : []),
  ];
  const text = `[Desktop Entry]\nType=Application\nName=Ledgerbar\nExec=${command.map(desktopArgument).join(' ')}\n`;
  await worker.run('writeFile', { file, text });
}

export async function setLaunchAtLogin(isOn: boolean, worker: AppWorker): Promise<void> {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), '--hidden'];
  if (process.platform === 'linux') return setAutostartEntry(isOn, args, worker);
  if (isOn && !canLaunchAtLogin(process.platform, app.isPackaged)) throw refusal('desktop.login-needs-app');
  app.setLoginItemSettings({ openAtLogin: isOn, args });
  // An unsigned macOS build fails without saying so.
  const outcome = loginOutcome(isOn, app.getLoginItemSettings({ args }));
  if (outcome === 'refused') throw refusal('desktop.login-refused');
  if (outcome === 'needs-approval') await shell.openExternal(LOGIN_ITEMS_PANE);
}
