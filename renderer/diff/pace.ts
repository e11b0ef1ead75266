/** About one block of lines, in pixels. */
const HEIGHT_PER_FRAME = 180;

/** Spreads drawing over frames, so that a leap through a long diff never holds up the page. */
export class Pace {
  readonly #waiting = new Set<{ height: number; draw: () => unknown }>();
  #frame: number | undefined;

  /** Returns the way to take it back. */
  add(height: number, draw: () => unknown): () => void {
    const job = { height, draw };
    this.#waiting.add(job);
    this.#frame = this.#frame ?? requestAnimationFrame(this.#drawSome);
    return () => this.#waiting.delete(job);
  }

  readonly #drawSome = (): void => {
    let height = 0;
    for (const job of this.#waiting) {
      if (height >= HEIGHT_PER_FRAME) break;
      this.#waiting.delete(job);
      height += job.height;
      job.draw();
    }
    this.#frame = this.#waiting.size > 0 ? requestAnimationFrame(this.#drawSome) : undefined;
  };
}
