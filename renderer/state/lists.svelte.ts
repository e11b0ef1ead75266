import { SvelteMap } from 'svelte/reactivity';
import type { Agent, ListPatch, MessageRow } from '../../main/desktop/panel-types';

/** A list that the app keeps current. An entry that has not changed stays the same object, and is not drawn again. */
class PatchedList<Entry extends { id: string }> {
  readonly #byId = new SvelteMap<string, Entry>();
  readonly all = $derived([...this.#byId.values()]);

  get(id: string | undefined): Entry | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  apply({ changed, removed }: ListPatch<Entry>): void {
    for (const id of removed) this.#byId.delete(id);
    for (const entry of changed) this.#byId.set(entry.id, entry);
  }
}

/** The sessions of every folder. */
export const agents = new PatchedList<Agent>();

/** The owner's messages to them. */
export const messages = new PatchedList<MessageRow>();
