import type { Message, Moment, PanelState, RepoSummary } from '../../main/desktop/panel-types';
import { explainMessage } from '../../main/text/message';
import { panelAdvice } from '../strings/advice';
import { en } from '../strings/en';
import { zh } from '../strings/zh';

const MINUTE_MS = 60_000;

/** What the app last told the page. `state` is set before anything is drawn. */
class AppState {
  state = $state.raw() as PanelState;
  now = $state(Date.now());
  /** Grows each time the panel is focused, for what no watcher reports. */
  visits = $state(0);
  readonly text = $derived(this.state.language === 'zh' ? zh : en);
  /** Changes whenever any repository does. */
  readonly revision = $derived(this.state.repos.map(({ root, revision }) => `${root}${revision}`).join());

  /** Words a message of the catalogue in the panel's language, followed by the panel's advice on it. */
  explain(told: Message): string {
    const { language } = this.state;
    return explainMessage(told, panelAdvice[language], language);
  }

  repo(root: string | undefined): RepoSummary | undefined {
    return this.state.repos.find((repo) => repo.root === root);
  }

  /** `5m`, `3h` or `2d`. A time known only by its day is given in days. */
  age(time: Moment | number | undefined): string {
    if (time === undefined) return '';
    const { at, isExact } = typeof time === 'number' ? { at: time, isExact: true } : time;
    const minutes = Math.max(0, Math.floor((this.now - at) / MINUTE_MS));
    const { units } = this.text;
    if (minutes >= 1440) return `${Math.floor(minutes / 1440)}${units.days}`;
    if (!isExact) return units.today;
    return minutes >= 60
      ? `${Math.floor(minutes / 60)}${units.hours}`
      : minutes > 0
        ? `${minutes}${units.minutes}`
        : units.now;
  }

  ago(time: number | undefined): string {
    const age = this.age(time);
    return /^\d/.test(age) ? this.text.ago(age) : age;
  }

  shortPath(path: string): string {
    const { homeFolder } = this.state;
    return path.startsWith(homeFolder) && /^([\\/]|$)/.test(path.slice(homeFolder.length))
      ? `~${path.slice(homeFolder.length)}`
      : path;
  }

  get modifier(): string {
    return this.state.platform === 'darwin' ? '⌘' : 'Ctrl+';
  }
}

export const app = new AppState();
