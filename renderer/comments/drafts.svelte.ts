import type { Reply } from '../../main/desktop/panel-types';
import { type LineComment, withComments } from '../../main/review/comments';
import { drafts } from '../state/drafts.svelte';

export interface CommentDraft extends LineComment {
  id: string;
}

const keyOf = (task: string) => `comments\n${task}`;

function all(task: string): CommentDraft[] {
  return JSON.parse(drafts.get(keyOf(task)) || '[]') as CommentDraft[];
}

function save(task: string, comments: CommentDraft[]): void {
  drafts.set(keyOf(task), comments.length > 0 ? JSON.stringify(comments) : '');
}

/** Comments on lines that have not been sent, by their task's key. Each key press is kept, as in any other field. */
class CommentDrafts {
  /** The draft that is being typed in. Its field takes the focus again if the diff draws it anew. */
  editing = $state<string>();

  all = all;

  written(task: string): CommentDraft[] {
    return all(task).filter(({ text }) => text.trim());
  }

  /** Opens the draft on these lines, which is new unless they have one. */
  begin(task: string, lines: Omit<LineComment, 'text'>): void {
    const fields = ['path', 'side', 'from', 'to'] as const;
    const existing = all(task).find((draft) => fields.every((field) => draft[field] === lines[field]));
    const draft = existing ?? { ...lines, text: '', id: crypto.randomUUID() };
    this.restore(task, [draft]);
    this.editing = draft.id;
  }

  change(task: string, id: string, fields: Partial<LineComment>): void {
    save(
      task,
      all(task).map((draft) => (draft.id === id ? { ...draft, ...fields } : draft)),
    );
  }

  remove(task: string, id: string): void {
    save(
      task,
      all(task).filter((draft) => draft.id !== id),
    );
  }

  restore(task: string, comments: CommentDraft[]): void {
    const kept = all(task);
    save(task, [...kept, ...comments.filter(({ id }) => !kept.some((draft) => draft.id === id))]);
  }

  /** Sends the words and the drafts as one text. A draft stays if that is refused, or if it was edited meanwhile. */
  async send<T>(task: string, words: string, deliver: (text: string) => Promise<Reply<T>>): Promise<Reply<T>> {
    const sent = this.written(task);
    const reply = await deliver(withComments(words, sent));
    const wasSent = (draft: CommentDraft) => sent.some(({ id, text }) => id === draft.id && text === draft.text);
    if (reply.ok) {
      const left = all(task).filter((draft) => !wasSent(draft));
      save(task, left);
    }
    return reply;
  }
}

export const commentDrafts = new CommentDrafts();
