const SHORTEST_PAUSE_MS = 1000;
/** Reading takes at most a tenth of the time, however large the repository is. */
const PAUSE_FOR_EACH_MS = 9;

export interface WatchedReview {
  root: string;
  slug: string;
}

/**
 * Looks again at the review that is on screen, and only then. It asks git, because watching every folder of a large
 * checkout costs more, and only git knows which files are ignored.
 */
export class ReviewWatch {
  revision = 0;
  #review: WatchedReview | undefined;
  #isShown = false;
  #stopLooking: (() => void) | undefined;

  constructor(
    private readonly read: (review: WatchedReview) => Promise<unknown>,
    private readonly changed: () => void,
  ) {}

  follow(review: WatchedReview | undefined): void {
    this.#review = review;
    this.#restart();
  }

  setShown(isShown: boolean): void {
    this.#isShown = isShown;
    this.#restart();
  }

  #restart(): void {
    this.#stopLooking?.();
    this.#stopLooking = this.#review && this.#isShown ? this.#startLooking(this.#review) : undefined;
  }

  /** The first look always counts as a change, since the files may have moved after the page read them. */
  #startLooking(review: WatchedReview): () => void {
    let isStopped = false;
    let seen: string | undefined;
    const look = async () => {
      const began = performance.now();
      const found = await this.read(review).then((value) => JSON.stringify(value), String);
      if (isStopped) return;
      if (found !== seen) {
        this.revision++;
        this.changed();
      }
      seen = found;
      const pause = Math.max(SHORTEST_PAUSE_MS, PAUSE_FOR_EACH_MS * (performance.now() - began));
      timer = setTimeout(() => void look(), pause);
    };
    let timer = setTimeout(() => void look(), SHORTEST_PAUSE_MS);
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }
}
