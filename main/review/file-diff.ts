import parseDiff from 'parse-diff';
import type { DiffLine } from '../text/diff-line';
import { refusal } from '../text/refusal';
import { shorten } from '../text/text';
import { diffCommand, findChangedFile, MAX_DIFF_BYTES, newFileLines, type WorkSource } from './work';

const MAX_DIFF_LINES = 3000;
const MAX_LINE_CHARACTERS = 1000;

export type { DiffLine };

export type FileDiff =
  { kind: 'binary' | 'too-large' | 'unreadable' } | { kind: 'text'; lines: DiffLine[]; isCut: boolean };

function bounded(lines: DiffLine[]): FileDiff {
  const shown = lines
    .slice(0, MAX_DIFF_LINES)
    .map((line) => ({ ...line, text: shorten(line.text.replace(/\r$/, ''), MAX_LINE_CHARACTERS) }));
  return { kind: 'text', lines: shown, isCut: lines.length > shown.length };
}

/** The diff of one file that `readWork` lists. No other path can be read this way. */
export async function readFileDiff(source: WorkSource, path: string): Promise<FileDiff> {
  const found = await findChangedFile(source, path);
  if (!found) throw refusal('git.not-changed', { path });
  const { comparison, file } = found;
  if (file.status === 'untracked') {
    const lines = newFileLines(comparison.top, path);
    return Array.isArray(lines)
      ? bounded(lines.map((text, index) => ({ kind: 'added', number: index + 1, text })))
      : { kind: lines };
  }
  if (!file.lines) return { kind: 'binary' };

  const pathspecs = [path, file.renamedFrom ?? path].map((each) => `:(literal)${each}`);
  const patch = await comparison.git([...diffCommand(comparison, ['--patch']), '--', ...pathspecs], {
    maxBytes: MAX_DIFF_BYTES,
  });
  if (!patch.ok || patch.isCut) return { kind: patch.isCut ? 'too-large' : 'unreadable' };
  const kinds = { normal: 'same', add: 'added', del: 'removed' } as const;
  const lines = parseDiff(patch.output).flatMap(({ chunks }) =>
    chunks.flatMap(({ content, changes }): DiffLine[] => [
      { kind: 'hunk', text: content },
      ...changes
        .filter((change) => !change.content.startsWith('\\'))
        .map((change) => ({
          kind: kinds[change.type],
          number: change.type === 'normal' ? change.ln2 : change.ln,
          text: change.content.slice(1),
        })),
    ]),
  );
  return bounded(lines);
}
