import type { Message, Moment, PanelState, RepoSummary } from '../../main/desktop/panel-types';
import { ageOf, DAY_MS, formatAge, formatAgo } from '../../main/text/format';
import { explainMessage, wordMessage } from '../../main/text/message';
import { strings } from '../strings';
import { panelAdvice } from '../strings/advice';

/** What the app last told the page. `state` is set before anything is drawn. */
class AppState {
  state = $state.raw() as PanelState;
  now = $state(Date.now());
  /** Grows each time the panel is focused, for what no watcher reports. */
  visits = $state(0);
  readonly text = $derived(strings[this.state.language]);

  /** Words a message of the catalogue in the panel's language, followed by the panel's advice on it. */
  explain(told: Message): string {
    const { language } = this.state;
    return explainMessage(told, panelAdvice[language], language);
  }

  /** Without advice, for a message that is part of a sentence or stands beside its own remedy. */
  word(told: Message): string {
    return wordMessage(told, this.state.language);
  }

  repo(root: string | undefined): RepoSummary | undefined {
    return this.state.repos.find((repo) => repo.root === root);
  }

  /** `5m`, `3h` or `2d`. A time known only by its day is given in days. */
  age(time: Moment | number | undefined): string {
    if (typeof time !== 'object') return this.#wordAge(time, formatAge);
    if (time.isExact) return this.#wordAge(time.at, formatAge);
    const days = Math.floor((this.now - time.at) / DAY_MS);
    return days > 0 ? formatAge({ amount: days, unit: 'day' }, this.state.language) : this.text.units.today;
  }

  ago(time: number | undefined): string {
    return this.#wordAge(time, formatAgo);
  }

  #wordAge(time: number | undefined, format: typeof formatAgo): string {
    if (time === undefined) return '';
    const age = ageOf(this.now - time);
    return age.amount > 0 ? format(age, this.state.language) : this.text.units.now;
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
