import type { Span } from '../../main/memory/outline';
import type { Output } from '../api';
import { call } from '../api';
import { app } from '../state/app.svelte';
import { drafts } from '../state/drafts.svelte';
import { attempt, toast } from '../state/toast.svelte';

export type File = Output<'memory.open'>;

/** Some lines of a file, as it was when the edit began, and the text typed in their place. */
interface Edit extends Span {
  base: string;
  revision: string;
  text: string;
  /** After Reload: the text is kept for copying, and is no longer tied to those lines. */
  isSetAside?: boolean;
}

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
  /** The file's revision now, once a save has found that it moved on. */
  conflict = $state<string>();
  failure = $state<string>();
  readonly #key: string;

  constructor(
    private readonly root: string,
    private readonly id: string,
  ) {
    this.#key = `memory edit\n${root}\n${id}`;
  }

  get edit(): Edit | undefined {
    const draft = drafts.get(this.#key);
    return draft ? (JSON.parse(draft) as Edit) : undefined;
  }

  set edit(edit: Edit | undefined) {
    drafts.set(this.#key, edit ? JSON.stringify(edit) : '');
  }

  begin({ content, revision }: File, { line, endLine }: Span): void {
    const text = content
      .replace(/^\uFEFF/, '')
      .split(/\r\n|\n|\r/)
      .slice(line - 1, endLine)
      .join('\n');
    this.edit = { line, endLine, base: content, revision, text };
  }

  change(fields: Partial<Edit>): void {
    if (this.edit) this.edit = { ...this.edit, ...fields };
  }

  end(): void {
    this.edit = this.conflict = this.failure = undefined;
  }

  reload(): void {
    this.conflict = undefined;
    this.change({ isSetAside: true, base: '' });
  }

  /** With `over`, it is saved over that later revision. */
  async save(file: File, over?: string): Promise<void> {
    if (!this.edit) return;
    const { root, id } = this;
    const { line, endLine, base, text, revision } = this.edit;
    const reply = await call('memory.save', {
      root,
      id,
      line,
      endLine,
      base,
      text,
      expectedRevision: over ?? revision,
    });
    if (reply.ok) {
      this.end();
      offerUndo(root, file, reply.value, app.text.memory.saved);
    } else if (typeof reply.details?.revision === 'string') this.conflict = reply.details.revision;
    else this.failure = reply.message;
  }
}
