import { keep, recall } from '../state/kept';
import { nav } from '../state/nav.svelte';

export const STEPS = ['find', 'connect', 'appear'] as const;
type Step = (typeof STEPS)[number];

/** Where the owner is in the steps of the first run. */
class FirstRun {
  #step = $state<Step>('find');
  #isOver = $state(recall('first-run').state === 'over');

  get step(): Step {
    return this.#step;
  }

  /** Whether the steps take the place of an empty Inbox without being asked for. */
  get isDue(): boolean {
    return !nav.repo && !this.#isOver;
  }

  get isUnderWay(): boolean {
    return this.isDue || nav.page === 'welcome';
  }

  /** As a page of their own, the steps stay on screen when the first repository or agent arrives. */
  show(step: Step): void {
    this.#step = step;
    nav.showList('welcome');
  }

  next(): void {
    const following = STEPS[STEPS.indexOf(this.#step) + 1];
    if (following) return this.show(following);
    this.#step = 'find';
    this.#isOver = true;
    keep('first-run', { state: 'over' });
    nav.showList('inbox');
  }
}

export const firstRun = new FirstRun();
