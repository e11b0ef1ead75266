import type { Reply, TaskAddress } from '../../main/desktop/panel-types';
import { app } from '../state/app.svelte';
import { live } from '../state/live.svelte';
import type { Seen } from '../tasks/decisions';
import { OpenReview } from './open-review.svelte';

/** The task on screen, and the version of it that the owner has seen. Make it while a component is being set up. */
export class OpenTask {
  /** For the palette, which is no part of the task's view. */
  static onScreen: OpenTask | undefined;

  readonly review: OpenReview;
  readonly #loaded;
  #seenVersion = $state<string>();
  #isWriting = $state(false);

  constructor(readonly address: TaskAddress) {
    const { root, repo, slug } = address;
    this.#loaded = live(
      'panel.task',
      () => ({ root, slug }),
      () => app.repo(repo)?.revision,
    );
    this.review = new OpenReview(() => this.task);
    $effect(() => {
      OpenTask.onScreen = this;
      return () => {
        if (OpenTask.onScreen === this) OpenTask.onScreen = undefined;
      };
    });
    $effect(() => {
      // Only a decision can go wrong for want of a second look.
      if (this.#seenVersion === undefined || !this.#awaitsDecision) this.acknowledge();
    });
  }

  get task() {
    return this.#loaded.value;
  }

  get failure(): string | undefined {
    return this.#loaded.problem;
  }

  get #awaitsDecision(): boolean {
    return this.task?.state === 'review' || this.task?.state === 'blocked';
  }

  get hasChanged(): boolean {
    return !this.#isWriting && this.#seenVersion !== undefined && this.#seenVersion !== this.task?.version;
  }

  get seen(): Seen {
    return { ...this.address, label: this.task?.label ?? '', version: this.#seenVersion ?? '' };
  }

  acknowledge(): void {
    this.#seenVersion = this.task?.version;
  }

  /** Runs one of the owner's own changes. It needs no second look, unless somebody else's change came before it. */
  async write<T>(change: () => Promise<Reply<T>>): Promise<Reply<T>> {
    const wasCurrent = !this.hasChanged;
    this.#isWriting = wasCurrent;
    const reply = await change();
    await this.#loaded.reload();
    if (wasCurrent) this.acknowledge();
    this.#isWriting = false;
    return reply;
  }

  /** A decision on a task that has changed is refused. That refusal tells the owner, so the next try goes through. */
  async decide<T>(decision: () => Promise<Reply<T>>): Promise<Reply<T>> {
    const reply = await this.write(decision);
    this.acknowledge();
    return reply;
  }
}
