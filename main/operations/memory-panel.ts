import { structuredPatch } from 'diff';
import { digest } from '../files/digest';
import { splitLines } from '../files/lines';
import { replaceSpan } from '../memory/edits';
import { outlineOf, type Span, textOf } from '../memory/outline';
import { isDate, isWritable, type MemoryFile, readMemory } from '../memory/places';
import { MemoryRefusal } from '../memory/refusal';
import { readOrSkip } from '../memory/search';
import { repositoryName } from '../repos/checkout';
import type { DiffLine } from '../repos/file-diff';
import { listRecent } from '../repos/recent';
import type { Memory } from './memory-handlers';

const MAX_DIFF_LINES = 3000;

const targetOf = (id: string): { target: string; date?: string } =>
  isDate(id) ? { target: 'project-daily', date: id } : { target: id };

export function files(memory: Memory, everywhere: boolean) {
  const { places, context } = memory;
  const describe = (root: string) => (file: MemoryFile) => {
    const limit = memory.limitOf(file);
    return { root, id: file.id, limit, characters: limit === undefined ? undefined : readOrSkip(file)?.length };
  };
  const roots = everywhere
    ? listRecent(context.home).flatMap(({ root }) => (places.hasProjectMemory(root) ? root : []))
    : [memory.root];
  return {
    projects: roots.sort().map((root) => ({
      root,
      name: repositoryName(root),
      files: [places.project(root), ...places.dailies(root)].map(describe(root)),
    })),
    global: [places.user, places.profile ?? []].flat().map(describe(memory.root)),
  };
}

export function view(memory: Memory, id: string) {
  const file = memory.file(targetOf(id));
  const content = readMemory(file) ?? '';
  const outline = outlineOf(content);
  const sections = new Map(outline.sections.map((section) => [section.line, section]));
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

export function save(
  memory: Memory,
  input: Span & { id: string; base: string; text: string; expectedRevision: string },
) {
  if (input.text.includes('\0') || /\p{Surrogate}/u.test(input.text))
    throw new MemoryRefusal('invalid_structure', 'The text holds a character that is not text.');
  return memory.change(memory.file(targetOf(input.id)), input, (current) =>
    replaceSpan(current, input.base, input, input.text),
  );
}

export function diff(memory: Memory, id: string, name: string): DiffLine[] {
  const file = memory.file(targetOf(id));
  const [current = '', backup = ''] = [readMemory(file) ?? '', memory.backup(file, name)].map(
    (text) => `${splitLines(text).join('\n')}\n`,
  );
  const patch = structuredPatch('', '', current, backup, '', '', { context: 2, timeout: 500 });
  if (!patch) throw new MemoryRefusal('too_large', 'The two versions differ too much to compare.');
  const kinds: Record<string, DiffLine['kind']> = { '+': 'added', '-': 'removed' };
  const lines = patch.hunks.flatMap((hunk): DiffLine[] => [
    { kind: 'hunk', number: hunk.oldStart, text: '' },
    ...hunk.lines.map((line) => ({ kind: kinds[line.charAt(0)] ?? 'same', text: line.slice(1) })),
  ]);
  return lines.slice(0, MAX_DIFF_LINES);
}
