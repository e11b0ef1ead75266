import { MINUTE_MS } from '../text/format';
import type { JsonStore } from './json-store';

/** A glance at another window does not start a new visit. */
const AWAY_MS = 5 * MINUTE_MS;

/** What the owner is looking at, and when they last looked. */
export class Attention {
  /** A repository's root, an agent's id, or the inbox, which shows them all. */
  showing: { repo?: string; agent?: string; inbox: boolean } = { inbox: false };
  /** The end of the previous visit, if there was one. */
  lastLookedAt: number | undefined;
  #leftAt: number | undefined;
  #isFocused = false;

  constructor(
    private readonly store: JsonStore,
    private readonly now: () => number,
  ) {
    const { leftAt } = store.read();
    this.#leftAt = typeof leftAt === 'number' ? leftAt : undefined;
    this.lastLookedAt = this.#leftAt;
  }

  arrive(): void {
    this.#isFocused = true;
    if (this.now() - (this.#leftAt ?? 0) > AWAY_MS) this.lastLookedAt = this.#leftAt;
  }

  async leave(): Promise<void> {
    if (!this.#isFocused) return;
    this.#isFocused = false;
    this.#leftAt = this.now();
    await this.store.write({ leftAt: this.#leftAt });
  }

  /** A repository's tasks do not show what its agents ask. */
  isOnScreen(repo: string, agent?: string): boolean {
    const isOpen = agent === undefined ? this.showing.repo === repo : this.showing.agent === agent;
    return this.#isFocused && (this.showing.inbox || isOpen);
  }
}
