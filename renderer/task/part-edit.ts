import type { Part, TaskDetail } from '../../main/desktop/panel-types';
import { drafts } from '../state/drafts.svelte';
import { taskKey } from '../state/route';

/** Priority is chosen from a menu, and so has no editor. */
export type EditedPart = Exclude<Part, 'priority'>;

interface Draft {
  /** The part as it was when the edit began. */
  base: string;
  text: string;
  caret: number;
}

/** The edit of one part. It lives among the drafts and not in the task, so no update, hiding or restart touches it. */
export class PartEdit {
  readonly #key: string;

  constructor(
    readonly task: TaskDetail,
    readonly part: EditedPart,
  ) {
    this.#key = `edit\n${part}\n${taskKey(task)}`;
  }

  get isOpen(): boolean {
    return drafts.has(this.#key);
  }

  get canStart(): boolean {
    return !this.isOpen && !this.task.closed && !this.task.fault;
  }

  get draft(): Draft {
    if (this.isOpen) return JSON.parse(drafts.get(this.#key)) as Draft;
    const text = this.task.parts[this.part];
    return { base: text, text, caret: text.length };
  }

  /** Opens the editor, if it is not open yet. */
  update(change: Partial<Draft> = {}): void {
    drafts.set(this.#key, JSON.stringify({ ...this.draft, ...change }));
  }

  close(): void {
    drafts.set(this.#key, '');
  }
}
