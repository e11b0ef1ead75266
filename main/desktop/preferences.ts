import { app, globalShortcut, nativeTheme } from 'electron';
import { Refusal, unlessFailed } from '../text/refusal';
import { type Language, parseLanguage } from '../text/language';
import { loadSettings, type SettingsFault } from '../settings/settings';
import { isValid, type SettingName, type Settings } from '../settings/schema';
import { message } from '../text/message';
import { isEverydayShortcut } from '../settings/shortcut';
import type { ShortcutProblem } from './contract';
import { setLaunchAtLogin } from './login-item';
import type { AppWorker } from './worker/app-worker';

export const languageOf = ({ language }: Settings): Language =>
  language === 'system' ? parseLanguage(app.getLocale()) : language;

/** The settings, and those of their effects that reach outside the app. */
export class Preferences {
  current: Settings;
  faults: SettingsFault[];
  shortcutProblem: ShortcutProblem | undefined;
  #registered = '';
  #updates: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly home: string,
    private readonly worker: AppWorker,
    private readonly on: { shortcut: () => void; change: () => void },
  ) {
    const { settings, faults } = loadSettings(home);
    this.current = settings;
    this.faults = faults;
  }

  get language(): Language {
    return languageOf(this.current);
  }

  /** The old shortcut stays until the new one is known to work. */
  #register(shortcut: string): ShortcutProblem | undefined {
    if (shortcut === this.#registered) return undefined;
    if (isEverydayShortcut(shortcut, process.platform)) return 'everyday';
    if (shortcut && !unlessFailed(() => globalShortcut.register(shortcut, this.on.shortcut))) return 'taken';
    if (this.#registered) globalShortcut.unregister(this.#registered);
    this.#registered = shortcut;
    return undefined;
  }

  /** Call it once the app is ready. */
  apply(): void {
    nativeTheme.themeSource = this.current.theme;
    this.shortcutProblem = this.#register(this.current.shortcut);
  }

  /** Also takes in changes made to the file by hand. */
  reload(): void {
    const { settings, faults } = loadSettings(this.home);
    if (JSON.stringify([settings, faults]) === JSON.stringify([this.current, this.faults])) return;
    this.current = settings;
    this.faults = faults;
    this.apply();
    this.on.change();
  }

  /** The changes that the system can refuse, in which case they are not saved. */
  async #tellSystem({ shortcut, launchAtLogin }: Partial<Settings>): Promise<void> {
    if (shortcut !== undefined) {
      const problem = this.#register(shortcut);
      if (problem) {
        throw new Refusal(message(`desktop.shortcut-${problem}`, { shortcut }), { shortcutProblem: problem });
      }
    }
    if (launchAtLogin !== undefined) await setLaunchAtLogin(launchAtLogin, this.worker);
  }

  async #save(change: Partial<Settings>): Promise<void> {
    // Saving refuses a value that is not valid, and says what the setting takes.
    const isAllValid = Object.entries(change).every(([name, value]) => isValid(name as SettingName, value));
    try {
      if (isAllValid) await this.#tellSystem(change);
      await this.worker.run('saveSettings', change);
    } catch (error) {
      // The system goes back to what the file still says.
      this.#register(this.current.shortcut);
      if (isAllValid && change.launchAtLogin !== undefined) {
        await setLaunchAtLogin(this.current.launchAtLogin, this.worker);
      }
      throw error;
    }
    this.reload();
  }

  /** Changes are saved in the order they were asked for. */
  update(change: Partial<Settings>): Promise<void> {
    const done = this.#updates.then(() => this.#save(change));
    this.#updates = done.catch(() => undefined);
    return done;
  }

  async stop(): Promise<void> {
    await this.#updates;
    globalShortcut.unregisterAll();
  }
}
