import { app, globalShortcut, nativeTheme } from 'electron';
import { Refusal, unlessFailed } from '../text/refusal';
import { type Language, parseLanguage } from '../text/language';
import { loadSettings, type SettingsFault } from '../settings/settings';
import type { Settings } from '../settings/schema';
import { isEverydayShortcut } from '../settings/shortcut';
import type { ShortcutProblem } from './contract';
import { setLaunchAtLogin } from './login-item';

const SHORTCUT_REFUSALS: Record<ShortcutProblem, string> = {
  taken: 'is taken by another program, or is not a shortcut',
  everyday: 'is needed for typing or editing in other programs',
};

/** The settings, and those of their effects that reach outside the app. */
export class Preferences {
  current: Settings;
  faults: SettingsFault[];
  shortcutProblem: ShortcutProblem | undefined;
  #registered = '';
  #updates: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly home: string,
    private readonly on: { shortcut: () => void; change: () => void },
  ) {
    const { settings, faults } = loadSettings(home);
    this.current = settings;
    this.faults = faults;
  }

  get language(): Language {
    const { language } = this.current;
    return language === 'system' ? parseLanguage(app.getLocale()) : language;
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
  #tellSystem({ shortcut, launchAtLogin }: Partial<Settings>): void {
    const problem = shortcut === undefined ? undefined : this.#register(shortcut);
    if (problem) {
      throw new Refusal('invalid', `${shortcut ?? ''} ${SHORTCUT_REFUSALS[problem]}.`, { shortcutProblem: problem });
    }
    if (launchAtLogin !== undefined) setLaunchAtLogin(launchAtLogin);
  }

  /** Changes are saved in the order they were asked for. */
  update(change: Partial<Settings>): Promise<void> {
    const done = this.#updates.then(async () => {
      const { saveSettings } = await import('../settings/save');
      await saveSettings(this.home, change, () => this.#tellSystem(change));
      this.reload();
    });
    this.#updates = done.catch(() => undefined);
    return done;
  }

  async stop(): Promise<void> {
    await this.#updates;
    globalShortcut.unregisterAll();
  }
}
