import type { Draft } from '../draft';
import { setKeys } from '../format/front-matter';
import { feedbackLines, noteLines } from '../format/progress';
import { appendProgress, parseBody, setText } from '../format/task-body';
import { taskPath } from '../layout';
import type { Channel } from '../states';

export function addProgress(draft: Draft, slug: string, entry: string[]): void {
  const file = draft.edit(taskPath(slug));
  appendProgress(file, entry, draft.language());
  setKeys(file, { noted_at: draft.instant });
  draft.noted.push(slug);
}

/** Records words of the owner's that go to the task's agent. */
export function addMessage(draft: Draft, slug: string, text: string, via: Channel): void {
  addProgress(draft, slug, feedbackLines(draft.today, { kind: 'message', via, text }));
}

/** Moves the text of the Blocker section, which no longer holds, to Progress. */
export function retireBlocker(draft: Draft, slug: string): void {
  const file = draft.edit(taskPath(slug));
  const { blocker } = parseBody(file.all);
  setKeys(file, { asked_at: undefined });
  if (!blocker) return;
  addProgress(draft, slug, noteLines(draft.today, `Was blocked: ${blocker}`));
  setText(file, 'blocker', '', draft.language());
}
