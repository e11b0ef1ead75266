import { structuredPatch } from 'diff';
import { digest } from '../fs/digest';
import { splitLines } from '../text/lines';
import { readBackup } from './backups';
import { mergeEdit, type OwnerEdit } from './merge';
import { outlineOf, textOf, withoutBlankEnd } from './outline';
import { isDate, isWritable } from './places';
import { type MemoryFile, readMemory, tryToRead } from './read';
import type { DiffLine } from '../text/diff-line';
import { namesAmong } from '../repos/names';
import { listRecent } from '../repos/recent';
import type { Memory } from './memory';
import { Refusal, refusal } from '../text/refusal';
import { message } from '../text/message';

const MAX_DIFF_LINES = 3000;

const targetOf = (id: string): { target: string; date?: string } =>
  isDate(id) ? { target: 'project-daily', date: id } : { target: id };

export function files(memory: Memory, everywhere: boolean) {
  const { places, context } = memory;
  const describe = (root: string) => (file: MemoryFile) => {
    const { text, problem } = tryToRead(file);
    return { root, id: file.id, limit: memory.limitOf(file), characters: text?.length, problem };
  };
  const listed = listRecent(context.home).map(({ root }) => root);
  const nameOf = namesAmong(listed, context.home);
  const roots = everywhere ? listed.filter((root) => places.hasProjectMemory(root)) : [memory.root];
  return {
    projects: roots.sort().map((root) => {
      const listing = places.searched(root, 'project', true);
      return { root, name: nameOf(root), files: listing.files.map(describe(root)), problems: listing.problems };
    }),
    global: [places.user, places.profile ?? []].flat().map(describe(memory.root)),
  };
}

export function view(memory: Memory, id: string) {
  const file = memory.file(targetOf(id));
  const content = readMemory(file) ?? '';
  const outline = outlineOf(content);
  // The blank lines that end a section are not edited with it, so that typing at its end leaves them in place.
  const sections = new Map(
    outline.sections.map((section) => [section.line, { ...section, ...withoutBlankEnd(outline.lines, section) }]),
  );
  const { memoryReadOnly, memoryPanelWrites } = memory.places.settings;
  return {
    ...targetOf(id),
    path: file.path,
    content,
    lineCount: outline.lines.length,
    revision: digest(content),
    limit: memory.limitOf(file),
    isWritable: isWritable(file) && memoryPanelWrites && !memoryReadOnly,
    blocks: outline.blocks.map((block) => ({
      ...block,
      text: textOf(outline, block),
      section: sections.get(block.line),
    })),
  };
}

export function save(memory: Memory, edit: OwnerEdit & { id: string }) {
  return memory.change(memory.file(targetOf(edit.id)), {}, (current) => {
    const { text, collisions } = mergeEdit(current, edit);
    if (collisions.length === 0) return text;
    throw new Refusal(message('memory.edits-collide'), { collisions });
  });
}

export function diff(memory: Memory, id: string, name: string): DiffLine[] {
  const file = memory.file(targetOf(id));
  const [current = '', backup = ''] = [readMemory(file) ?? '', readBackup(memory.places, file, name)].map(
    (text) => `${splitLines(text).join('\n')}\n`,
  );
  const patch = structuredPatch('', '', current, backup, '', '', { context: 2, timeout: 500 });
  if (!patch) throw refusal('memory.too-different');
  const kinds: Record<string, DiffLine['kind']> = { '+': 'added', '-': 'removed' };
  const lines = patch.hunks.flatMap((hunk): DiffLine[] => [
    { kind: 'hunk', number: hunk.oldStart, text: '' },
    ...hunk.lines.map((line) => ({ kind: kinds[line.charAt(0)] ?? 'same', text: line.slice(1) })),
  ]);
  return lines.slice(0, MAX_DIFF_LINES);
}
