import type { Answer, Collision, Span } from '../../main/desktop/panel-types';
import { call, type Output } from '../api';
import { app } from '../state/app.svelte';
import { attempt, toast } from '../state/toast.svelte';
import { type Edit, EditDraft } from './edit-drafts';

export type File = Output<'memory.open'>;

export function offerUndo(
  root: string,
  { target, date }: Pick<File, 'target' | 'date'>,
  written: Output<'memory.save'>,
  message: string,
): void {
  const { backup: name, revision: expectedRevision } = written;
  toast.show(
    message,
    name ? () => attempt('memory.restore', { root, target, date, name, expectedRevision }) : undefined,
  );
}

/** An edit of one memory file. It is kept as a draft, so that leaving the file loses nothing. */
export class Editing {
  /** What the last save found changed on both sides, and the owner has yet to decide. */
  collisions = $state.raw<Collision[]>([]);
  failure = $state<string>();
  #answers: Answer[] = [];
  readonly #draft: EditDraft;

  constructor(
    private readonly root: string,
    private readonly id: string,
  ) {
    this.#draft = new EditDraft(root, id);
  }

  get edit(): Edit | undefined {
    return this.#draft.edit;
  }

  get canSave(): boolean {
    return this.#draft.base !== undefined;
  }

  begin({ content, revision }: File, { line, endLine }: Span): void {
    const text = content
      .replace(/^\uFEFF/, '')
      .split(/\r\n|\n|\r/)
      .slice(line - 1, endLine)
      .join('\n');
    this.#draft.begin({ line, endLine, revision, text }, content);
  }

  /** The collisions were with the text as it was, so the next save looks for them again. */
  type(text: string): void {
    this.#draft.type(text);
    this.collisions = [];
  }

  end(): void {
    this.#draft.end();
    this.#answers = [];
    this.collisions = [];
    this.failure = undefined;
  }

  /** Decides the first collision, and saves once none is left. */
  async keep(file: File, keep: Answer['keep']): Promise<void> {
    const [collision, ...others] = this.collisions;
    if (!collision) return;
    this.#answers.push({ ...collision, keep });
    this.collisions = others;
    if (others.length === 0) await this.save(file);
  }

  async save(file: File): Promise<void> {
    const { edit, base } = this.#draft;
    if (!edit || base === undefined) return;
    const { root, id } = this;
    const { line, endLine, text } = edit;
    const reply = await call('memory.save', { root, id, line, endLine, base, text, answers: this.#answers });
    if (reply.ok) {
      this.end();
      offerUndo(root, file, reply.value, app.text.memory.saved);
      return;
    }
    this.collisions = (reply.details?.collisions as Collision[] | undefined) ?? [];
    this.failure = this.collisions.length > 0 ? undefined : app.explain(reply.reason);
  }
}
