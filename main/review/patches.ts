// A task's changes as unified diffs, which git and patch can apply.
import { formatPatch, structuredPatch, type StructuredPatchHunk } from 'diff';
import { refusal } from '../text/refusal';
import type { Entry } from './changes/entry';
import { diffOf, hunksOf } from './changes/file-diff';
import { linesWithEnds } from './changes/lines';
import type { ReviewedTask } from './changes/task';
import type { Version } from './changes/version';
import { readListing } from './review';
import type { Author, Changes, DiffRow, FileChange, FileDiff, Scope } from './types';

const CONTEXT_LINES = 3;
const REMARKS = { 'line-ends': 'Its line ends changed.', 'final-newline': undefined };

interface ForeignAuthor {
  name: string;
  /** The line is known not to be this task's. */
  isFolded: boolean;
}

export interface PatchedFile extends FileChange {
  patch: string;
  /** What the patch does not show. */
  remark?: string;
  /** By line number, the changed lines whose author differs from the file's. */
  foreignLines: Record<'added' | 'removed', Partial<Record<number, ForeignAuthor>>>;
}

export interface PatchedChanges extends Changes {
  files: PatchedFile[];
  wantedScope: Scope;
}

function patchLines(sign: string, line = ''): string[] {
  return line.endsWith('\n') ? [sign + line.slice(0, -1)] : [sign + line, '\\ No newline at end of file'];
}

/** A review compares lines without their ends, but a patch has to be exact. */
function textHunks({ pair }: Entry, rows: DiffRow[]): StructuredPatchHunk[] {
  const old = linesWithEnds(pair.before?.content);
  const now = linesWithEnds(pair.after?.content);
  const author: Author = { whose: 'unknown' };
  const exactRows = rows.flatMap((row): DiffRow[] => {
    if (row.kind !== 'same' || old[row.before - 1] === now[row.after - 1]) return [row];
    const { text, before, after } = row;
    return [
      { kind: 'removed', text, before, author },
      { kind: 'added', text, after, author },
    ];
  });
  function linesFor(row: DiffRow): string[] {
    if (row.kind === 'added') return patchLines('+', now[row.after - 1]);
    return patchLines(row.kind === 'removed' ? '-' : ' ', old[row.before - 1]);
  }
  return hunksOf(exactRows, CONTEXT_LINES).map((hunk) => {
    const oldRows = hunk.filter((row) => row.kind !== 'added');
    const newRows = hunk.filter((row) => row.kind !== 'removed');
    return {
      oldStart: oldRows[0]?.before ?? 1,
      oldLines: oldRows.length,
      newStart: newRows[0]?.after ?? 1,
      newLines: newRows.length,
      lines: hunk.flatMap(linesFor),
    };
  });
}

/** Undefined for content that has no lines. Git writes a link and a submodule as a line of text. */
function hunksFor(entry: Entry, diff: FileDiff): StructuredPatchHunk[] | undefined {
  const { before, after } = entry.pair;
  if (diff.kind === 'text') return textHunks(entry, diff.hunks.flat());
  if (before?.id === after?.id) return [];
  const { content } = entry.file;
  if (content !== 'link' && content !== 'submodule') return undefined;
  const textOf = (side: Version | undefined) =>
    side ? (side.content?.toString() ?? `Subproject commit ${side.id}\n`) : '';
  return structuredPatch('', '', textOf(before), textOf(after)).hunks;
}

function remarkOn({ content }: FileChange, diff: FileDiff): string | undefined {
  if (diff.kind === 'text') return diff.remark && REMARKS[diff.remark];
  if (diff.kind === 'image' || content === 'link' || content === 'submodule') return undefined;
  return `Not shown (${content === 'text' ? 'no longer kept' : content}): ${diff.before ?? 'none'} → ${diff.after ?? 'none'}`;
}

function foreignLinesOf({ file, lines, authors }: Entry, side: 'added' | 'removed') {
  const foreign = authors[side].flatMap((author, index) => {
    if (author.whose === 'own' || author.whose === file.whose) return [];
    const name = author.whose === 'other' ? `task ${author.task.slug}` : author.whose;
    return [[lines[side][index] ?? 0, { name, isFolded: author.whose !== 'unknown' }] as const];
  });
  return Object.fromEntries(foreign);
}

function patchedFile(entry: Entry): PatchedFile {
  const { path, renamedFrom, before, after } = entry.pair;
  const diff = diffOf(entry, 'whole');
  const hunks = hunksFor(entry, diff);
  const patch = formatPatch({
    isGit: true,
    oldFileName: before ? `a/${renamedFrom ?? path}` : '/dev/null',
    newFileName: after ? `b/${path}` : '/dev/null',
    oldHeader: undefined,
    newHeader: undefined,
    isCreate: !before,
    isDelete: !after,
    isRename: renamedFrom !== undefined,
    isBinary: !hunks,
    ...(before?.mode !== after?.mode && { oldMode: before?.mode, newMode: after?.mode }),
    hunks: hunks ?? [],
  });
  const foreignLines = { added: foreignLinesOf(entry, 'added'), removed: foreignLinesOf(entry, 'removed') };
  return { ...entry.file, patch, remark: remarkOn(entry.file, diff), foreignLines };
}

export async function readPatches(reviewed: ReviewedTask | undefined, wantedScope: Scope): Promise<PatchedChanges> {
  if (!reviewed) throw refusal('review.no-repository');
  const { review, entries } = await readListing(reviewed, wantedScope);
  if (review.kind !== 'changes') throw refusal(`review.${review.kind}`);
  const files = review.files.flatMap(({ path }) => entries.get(path) ?? []).map(patchedFile);
  return { ...review, files, wantedScope };
}
