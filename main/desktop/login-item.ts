import { app } from 'electron';
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { replaceFile } from '../fs/durable';
import { Refusal } from '../text/refusal';

/** The Desktop Entry format escapes once for the argument and again for the value. */
const desktopArgument = (text: string) =>
  `"${text
    .replace(/["`$\\]/g, '\\$&')
    .replaceAll('\\', '\\\\')
    .replaceAll('%', '%%')}"`;

function setAutostartEntry(isOn: boolean, args: string[]): void {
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
  mkdirSync(dirname(file), { recursive: true });
  replaceFile(
    file,
    `[Desktop Entry]\nType=Application\nName=Ledgerbar\nExec=${command.map(desktopArgument).join(' ')}\n`,
  );
}

export function setLaunchAtLogin(isOn: boolean): void {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), '--hidden'];
  if (process.platform === 'linux') return setAutostartEntry(isOn, args);
  app.setLoginItemSettings({ openAtLogin: isOn, args });
  // An unsigned macOS build fails without saying so.
  if (app.getLoginItemSettings({ args }).openAtLogin !== isOn) {
    throw new Refusal('write-failed', 'The system did not accept the change. Set it in its own login settings.');
  }
}
