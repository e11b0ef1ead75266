import { call } from '../api';

/** Whether the window has been grown for a review. */
class Growth {
  #isGrown = $state(false);

  get isGrown(): boolean {
    return this.#isGrown;
  }

  async set(isGrown: boolean): Promise<void> {
    if (isGrown === this.#isGrown) return;
    this.#isGrown = isGrown;
    await call('shell.grow', { isGrown });
  }
}

export const growth = new Growth();
