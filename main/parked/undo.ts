import { randomUUID } from 'node:crypto';
import { refusal } from '../text/refusal';
import { handOffProject, setHandOff } from './hand-offs';
import type { ItemWriter, SavedFile } from './write';

const MOST_KEPT = 20;

interface Decision {
  files: Map<string, SavedFile>;
  /** The project that each item was queued for, if any. */
  handOffs: { id: string; before: string | undefined; after: string | undefined }[];
}

/** What the latest decisions replaced. It lasts only as long as the process, as the offer to undo does. */
export class UndoHistory {
  readonly #decisions = new Map<string, Decision>();

  /** Gives the token that undoes the decision. */
  remember(decision: Decision): string {
    const token = randomUUID();
    this.#decisions.set(token, decision);
    for (const old of [...this.#decisions.keys()].slice(0, -MOST_KEPT)) this.#decisions.delete(old);
    return token;
  }

  undo(token: string, writer: ItemWriter, home: string): void {
    const decision = this.#decisions.get(token);
    if (!decision) throw refusal('parked.undo-expired');
    if (decision.handOffs.some(({ id, after }) => handOffProject(home, id) !== after)) {
      throw refusal('parked.hand-off-changed-since');
    }
    writer.restore(decision.files);
    for (const { id, before } of decision.handOffs) setHandOff(home, id, before);
    this.#decisions.delete(token);
  }
}
