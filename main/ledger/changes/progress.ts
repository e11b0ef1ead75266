import type { Draft } from '../draft';
import { setKeys } from '../format/front-matter';
import { noteLines } from '../format/progress';
import { appendProgress, parseBody, setText } from '../format/task-body';
import { taskPath } from '../layout';

export function addProgress(draft: Draft, slug: string, entry: string[]): void {
  const file = draft.edit(taskPath(slug));
  appendProgress(file, entry, draft.language());
  setKeys(file, { noted_at: draft.instant });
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
