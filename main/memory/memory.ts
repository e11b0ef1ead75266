import { digest } from '../fs/digest';
import { byteLength, shorten } from '../text/text';
import { readBackup, revisionsOf } from './backups';
import { appendEntry, editEntry, replaceEntries } from './edits';
import { outlineOf, textOf } from './outline';
import { isWritable, localDay, MemoryPlaces } from './places';
import { prune } from './prune';
import { type MemoryFile, readMemory, tryToRead } from './read';
import { searchMemory } from './search';
import { GENERAL, requireSection, sectionAt, sectionList } from './sections';
import { changeMemory } from './write';
import { rememberUse } from '../repos/recent';
import { MEMORY_PLACES, requireSettings } from '../settings/settings';
import type { Caller } from '../settings/caller';
import { existingPath } from '../fs/existing-path';
import { refusal } from '../text/refusal';
import { distinctMessages, inEnglish, message } from '../text/message';

interface Target {
  target: string;
  date?: string;
  expectedRevision?: string;
  operationId?: string;
}

/** The memory tools, for one project folder. */
export class Memory {
  readonly places: MemoryPlaces;

  constructor(
    readonly root: string,
    readonly context: Caller,
  ) {
    this.places = new MemoryPlaces(requireSettings(context.home, MEMORY_PLACES), context.env);
  }

  file({ target, date }: Target): MemoryFile {
    const { places, root } = this;
    if (target === 'project-memory') return places.project(root);
    if (target === 'project-daily') return places.daily(root, date ?? localDay(this.context.now()));
    if (target === 'user-memory') return places.user;
    const other =
      this.context.caller === 'panel' && places.searched(root, 'user', false).files.find(({ id }) => id === target);
    if (other) return other;
    if (target !== 'profile') throw refusal('memory.unknown-target');
    if (!places.profile) throw refusal('memory.no-profile');
    return places.profile;
  }

  /** Agents edit only the two MEMORY.md files. The owner may edit a daily note too. */
  #editable(input: Target): MemoryFile {
    const allowed = ['project-memory', 'user-memory', ...(this.context.caller === 'panel' ? ['project-daily'] : [])];
    if (!allowed.includes(input.target)) throw refusal('memory.not-editable');
    return this.file(input);
  }

  #assertActionsOn(): void {
    if (!this.places.settings.memoryPanelWrites) throw refusal('memory.action-off');
  }

  change(file: MemoryFile, { expectedRevision, operationId }: Partial<Target>, transform: (text: string) => string) {
    if (this.context.caller === 'panel') this.#assertActionsOn();
    if (!isWritable(file)) throw refusal('memory.file-read-only');
    return changeMemory(this.places, file, { ...this.context, expectedRevision, operationId }, transform);
  }

  limitOf({ id }: MemoryFile): number | undefined {
    const { memoryProjectLimit, memoryUserLimit, memoryProfileLimit } = this.places.settings;
    return { 'project-memory': memoryProjectLimit, 'user-memory': memoryUserLimit, profile: memoryProfileLimit }[id];
  }

  status() {
    const { places, root } = this;
    const stores = [places.project(root), places.user, places.profile ?? []].flat().map((file) => {
      const { text, problem } = tryToRead(file);
      return {
        target: file.id,
        path: file.path,
        exists: text !== undefined || problem !== undefined,
        problem: problem && inEnglish(problem),
        characters: text?.length ?? 0,
        limit: this.limitOf(file) ?? 0,
        revision: problem ? undefined : digest(text ?? ''),
      };
    });
    const { files, problems } = places.searched(root, 'all', true);
    const unreadable = distinctMessages([...problems, ...files.flatMap((file) => tryToRead(file).problem ?? [])]);
    const overLimit = stores.flatMap(({ target, characters, limit }) =>
      characters > limit ? message('memory.over-limit', { target, limit }) : [],
    );
    const warnings = [...unreadable, ...overLimit];
    if (places.profiles.length > 1 && !places.profile) warnings.push(message('memory.several-profiles'));
    const config = Object.fromEntries(Object.entries(places.settings).filter(([key]) => key.startsWith('memory')));
    const status = places.settings.memoryReadOnly ? 'read_only' : places.isInUse(root) ? 'ok' : 'no_store';
    return {
      status,
      home: places.home,
      state: places.stateFolder,
      stores,
      dailyNotes: places.dailies(root).files.length,
      config,
      warnings: warnings.map(inEnglish),
    };
  }

  read(input: Target & { section?: string; line?: number; sectionsOnly?: boolean; limit?: number }) {
    const file = this.file(input);
    const text = readMemory(file);
    if (text === undefined) throw refusal('memory.no-file', { path: file.path });
    const outline = outlineOf(text);
    const section = input.section ? requireSection(outline, input.section, input.line) : undefined;
    const whole = input.sectionsOnly
      ? ''
      : section
        ? textOf(outline, { ...section, line: Math.max(1, section.line) }).trimEnd()
        : text;
    const content = shorten(whole, input.limit ?? 20_000);
    const shared = {
      path: file.path,
      revision: digest(text),
      bytes: byteLength(text),
      content,
      truncated: content !== whole,
    };
    return section
      ? { ...shared, section: section.heading }
      : { ...shared, sections: sectionList(outline).slice(0, 500) };
  }

  search({
    query,
    scope = 'project',
    limit = 8,
    includeDaily = true,
  }: {
    query: string;
    scope?: 'project' | 'user' | 'all';
    limit?: number;
    includeDaily?: boolean;
  }) {
    if (!this.places.settings.memorySearch) throw refusal('memory.search-off');
    if (!query) throw refusal('memory.empty-query');
    const wanted = query.toLowerCase();
    const found = searchMemory(
      this.places.searched(this.root, scope, includeDaily),
      (line) => line.toLowerCase().includes(wanted),
      limit,
    );
    const outlines = new Map(
      [...new Set(found.hits.map(({ source }) => source))].map((source) => [source, outlineOf(source)]),
    );
    const hits = found.hits.map(({ source, id, ...hit }) => ({
      ...hit,
      section: sectionAt(outlines.get(source) ?? outlineOf(''), hit.line).heading,
    }));
    return { ...found, hits, unreadable: found.unreadable.map(inEnglish) };
  }

  async append(input: Target & { text: string; section?: string; line?: number }) {
    const atEnd = input.target === 'project-daily';
    const section = input.section ?? (atEnd ? undefined : GENERAL);
    const written = await this.change(this.file(input), input, (text) => appendEntry(text, { ...input, atEnd }));
    if (input.target !== 'user-memory') await rememberUse(this.context.home, this.root);
    return { ...written, section, appended: input.text };
  }

  async edit(input: Target & Parameters<typeof editEntry>[1]) {
    return {
      ...(await this.change(this.#editable(input), input, (text) => editEntry(text, input))),
      section: input.section,
    };
  }

  async replaceSection(input: Target & Parameters<typeof replaceEntries>[1]) {
    return {
      ...(await this.change(this.#editable(input), input, (text) => replaceEntries(text, input))),
      section: input.section,
    };
  }

  revisions(input: Target) {
    this.#assertActionsOn();
    const revisions = revisionsOf(this.places, this.#editable(input));
    return { count: revisions.length, revisions };
  }

  restore(input: Target & { name: string }) {
    this.#assertActionsOn();
    const file = this.#editable(input);
    if (!input.expectedRevision) throw refusal('memory.revision-required');
    return this.change(file, input, () => readBackup(this.places, file, input.name));
  }

  prune(input: Parameters<typeof prune>[2]) {
    this.#assertActionsOn();
    return prune(this.places, this.root, input, this.context.now());
  }
}

/** The project is the folder itself: WorkBuddy does not search upward. */
export async function openMemory(root: string | undefined, context: Caller): Promise<Memory> {
  const memory = new Memory(root ? existingPath(root, context.cwd) : context.cwd, context);
  if (context.caller !== 'panel' && memory.places.hasProjectMemory(memory.root)) {
    await rememberUse(context.home, memory.root);
  }
  return memory;
}
