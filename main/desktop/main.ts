import { app, dialog, Menu, Notification } from 'electron';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ledgerbarHome } from '../settings/home';
import { loadSettings } from '../settings/settings';
import { errorMessage } from '../text/refusal';
import { firstCount } from '../workspace/model/first-count';
import { AppLog } from './app-log';
import type { Desktop } from './desktop';
import { declareScheme, servePage } from './page';
import { languageOf } from './preferences';
import { parseRequest, type Request, requestSchema } from './request';
import { strings } from './strings';
import { reportsEarlierNotifications, startsHidden, windowsIdentity } from './system';
import { StatusTray } from './tray/tray';

/**
 * On Linux the icon appears only after several exchanges over D-Bus, each of which needs this thread to be free.
 * Electron does not say when they are over.
 */
const TRAY_HEAD_START_MS = 40;

/** The tray comes first, and most of the app's code is loaded only once it is up. */
async function start(home: string, log: AppLog): Promise<Desktop> {
  const [reviews] = await Promise.all([firstCount(home).catch(() => 0), app.whenReady()]);
  app.dock?.hide();
  const tray = new StatusTray();
  tray.start(reviews, strings[languageOf(loadSettings(home).settings)]);
  if (process.platform === 'linux') await sleep(TRAY_HEAD_START_MS);
  const { Desktop } = await import('./desktop');
  servePage();
  return new Desktop(home, log, tray);
}

async function run(home: string, request: Request): Promise<void> {
  const log = new AppLog(home);
  // Electron would otherwise put up a dialog that stops the tray until it is dismissed.
  process.on('uncaughtException', (error) => log.write(error)).on('unhandledRejection', (error) => log.write(error));
  declareScheme();
  // Nothing in the panel needs a GPU, and its process would cost memory all day.
  app.disableHardwareAcceleration();
  // A tray app runs all day, so both its heaps should be collected early rather than left to grow.
  app.commandLine.appendSwitch('js-flags', '--optimize-for-size');
  process.getBuiltinModule('node:v8').setFlagsFromString('--optimize-for-size');
  // macOS needs an Edit menu for copy and paste to work, though it never shows one here.
  Menu.setApplicationMenu(
    process.platform === 'darwin' ? Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'editMenu' }]) : null,
  );
  const identity = windowsIdentity(process.platform, app.isPackaged);
  if (identity) {
    app.setName(identity.name);
    app.setAppUserModelId(identity.id);
  }

  const started = start(home, log);
  // A tray with no app behind it could not even quit.
  started.catch((error: unknown) => {
    log.write(error);
    dialog.showErrorBox(app.name, errorMessage(error));
    app.exit(1);
  });
  app.on('second-instance', (_event, _argv, _cwd, sent) => {
    const later = requestSchema.safeParse(sent).data;
    if (later) void started.then((desktop) => desktop.handle(later));
  });
  const desktop = await started;
  const openPanel = () => desktop.handle({ action: 'open', paths: [] });
  app.on('activate', openPanel);
  // A notification of this run also gets its own click, which leads to its task.
  if (reportsEarlierNotifications(process.platform)) Notification.handleActivation(openPanel);
  app.on('window-all-closed', () => undefined);
  let stopping: Promise<void> | undefined;
  app.on('before-quit', (event) => {
    event.preventDefault();
    stopping ??= desktop.stop().finally(() => app.exit());
  });
  const isHidden = startsHidden(process.platform, () => app.getLoginItemSettings());
  desktop.handle(isHidden ? { ...request, action: 'hidden' } : request);
}

const home = ledgerbarHome();
const request = parseRequest(process.argv, process.cwd(), app.isPackaged);
mkdirSync(join(home, 'chromium'), { recursive: true, mode: 0o700 });
// There is one instance for each user data folder, and so for each home.
app.setPath('userData', join(home, 'chromium'));

if (app.requestSingleInstanceLock(request) && request.action !== 'quit') void run(home, request);
else app.exit();
