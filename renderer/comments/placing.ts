import { findLines } from '../../main/review/comment-place';
import type { LineComment } from '../../main/review/comments';
import type { Changes, FileChange, FileDiff } from '../../main/review/types';
import type { LinePlace } from '../diff/place';

/** Under a line, with the range that it now has there, or else with the reason why it is not. */
export type Placed<Comment> = { comment: Comment; under: LinePlace } | { comment: Comment; why: 'gone' | 'unchanged' };

export function fileOf({ path }: LineComment, { files }: Changes): FileChange | undefined {
  return files.find((file) => file.path === path) ?? files.find((file) => file.renamedFrom === path);
}

/** `diffs` hold whole files. A comment whose file has not arrived yet stays where it was written. */
export function place<Comment extends LineComment>(
  comment: Comment,
  changes: Changes,
  diffs: FileDiff[],
  writtenOn: LineComment['side'],
): Placed<Comment> {
  const path = fileOf(comment, changes)?.path;
  if (path === undefined) return { comment, why: 'unchanged' };
  const diff = diffs.find((each) => each.path === path);
  if (!diff) return { comment, under: { path, side: comment.side, line: comment.to } };
  const lines = diff.kind === 'text' ? findLines(comment, diff.hunks.flat(), writtenOn) : undefined;
  const last = lines?.at(-1);
  if (!last) return { comment, why: 'gone' };
  const under: LinePlace =
    last.kind === 'removed' ? { path, side: 'before', line: last.before } : { path, side: 'after', line: last.after };
  const from = Math.max(1, under.line - (comment.to - comment.from));
  return { comment: { ...comment, path, side: under.side, from, to: under.line }, under };
}
