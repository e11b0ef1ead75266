import { app, globalShortcut, nativeTheme } from 'electron';
import { Refusal } from '../files/refusal';
import { type Language, parseLanguage } from '../ledger/format/words';
import { completeSettings, type Settings } from '../settings/settings';
import { setLaunchAtLogin } from './login-item';
import { Stored } from './stored';

/** The settings, and those of their effects that reach outside the app. */
export class Preferences {
  current: Settings;
  shortcutFailed = false;
  readonly #stored: Stored;
  #registered = '';

  constructor(
    home: string,
    private readonly on: { shortcut: () => void; change: () => void },
  ) {
    this.#stored = new Stored(home, 'settings');
    this.current = completeSettings(this.#stored.read());
  }

  get language(): Language {
    const { language } = this.current;
    return language === 'system' ? parseLanguage(app.getLocale()) : language;
  }

  /** The old shortcut stays until the new one is known to work. */
  #register(shortcut: string): boolean {
    if (shortcut === this.#registered) return true;
    try {
      if (shortcut && !globalShortcut.register(shortcut, this.on.shortcut)) return false;
    } catch {
      return false;
    }
    if (this.#registered) globalShortcut.unregister(this.#registered);
    this.#registered = shortcut;
    return true;
  }

  /** Call it once the app is ready. */
  apply(): void {
    nativeTheme.themeSource = this.current.theme;
    this.shortcutFailed = !this.#register(this.current.shortcut);
  }

  /** Also takes in changes made to the file by hand. */
  reload(): void {
    const settings = completeSettings(this.#stored.read());
    if (JSON.stringify(settings) === JSON.stringify(this.current)) return;
    this.current = settings;
    this.apply();
    this.on.change();
  }

  async update(change: Partial<Settings>): Promise<void> {
    if (change.shortcut !== undefined && !this.#register(change.shortcut)) {
      throw new Refusal('exists', `${change.shortcut} is taken by another program, or is not a shortcut.`);
    }
    if (change.launchAtLogin !== undefined) setLaunchAtLogin(change.launchAtLogin);
    await this.#stored.write(change);
    this.reload();
  }

  async stop(): Promise<void> {
    globalShortcut.unregisterAll();
    await this.#stored.settled();
  }
}
