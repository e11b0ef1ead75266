import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../text/refusal';

const PAUSE_STEP_MS = 5;

/** A program that takes no lock wrote a file after it was read. Its reason is what to say if that keeps happening. */
export class ChangedMeanwhile extends Refusal {}

/**
 * Runs `attempt` again, after a growing pause, for as long as it throws `ChangedMeanwhile`. Each attempt reads the files
 * afresh, works out its change, and checks just before writing that they are still what it read.
 */
export async function retryIfChanged<T>(attempt: () => T | Promise<T>, mostAttempts = 20): Promise<T> {
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ChangedMeanwhile) || attempts === mostAttempts) throw error;
    }
    await sleep(attempts * PAUSE_STEP_MS);
  }
}
