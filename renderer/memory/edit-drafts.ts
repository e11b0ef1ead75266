import type { Span } from '../../main/desktop/panel-types';
import { drafts } from '../state/drafts.svelte';
import { keep, recall } from '../state/kept';

// An edit is stored in two parts. The draft is written at each keystroke, so the file's text when the edit began,
// which is large and never changes, is written once and apart.

/** Some lines of a file at one revision, and the text typed in their place. */
export interface Edit extends Span {
  revision: string;
  text: string;
}

/** A draft as 0.1.0 stored it, with its base inside. One that was set aside had given its base up. */
type StoredEdit = Edit & { base?: string; isSetAside?: boolean };

const BASES = 'memory-bases';
const bases = new Map(Object.entries(recall(BASES)));

export class EditDraft {
  readonly #key: string;

  constructor(root: string, id: string) {
    this.#key = `memory edit\n${root}\n${id}`;
  }

  get edit(): StoredEdit | undefined {
    const draft = drafts.get(this.#key);
    return draft ? (JSON.parse(draft) as StoredEdit) : undefined;
  }

  /** Undefined where it was not kept, as when storage was full. The text can then be copied, but not saved. */
  get base(): string | undefined {
    const { edit } = this;
    if (!edit || edit.isSetAside) return undefined;
    return edit.base ?? bases.get(this.#baseKey(edit));
  }

  begin(edit: Edit, base: string): void {
    drafts.set(this.#key, JSON.stringify(edit));
    bases.set(this.#baseKey(edit), base);
    keep(BASES, Object.fromEntries(bases));
  }

  type(text: string): void {
    if (!this.edit) return;
    const { base, ...edit } = this.edit;
    if (base === undefined) drafts.set(this.#key, JSON.stringify({ ...edit, text }));
    else this.begin({ ...edit, text }, base);
  }

  end(): void {
    if (this.edit) bases.delete(this.#baseKey(this.edit));
    drafts.set(this.#key, '');
    keep(BASES, Object.fromEntries(bases));
  }

  #baseKey({ revision }: Edit): string {
    return `${this.#key}\n${revision}`;
  }
}
