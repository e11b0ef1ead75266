// What was changed in a worktree's own copy of the ledger. Every program that writes a ledger logs what it does, so the
// entries that the shared log lacks are the changes that are not merged yet, whether they are committed or not.
import { lstatSync } from 'node:fs';
import { sep } from 'node:path';
import { namesIn, readBytes } from '../fs/read';
import { wasEverCommitted } from '../git/runner';
import { unlessRefused } from '../text/refusal';
import { oneLine } from '../text/text';
import { dayOf } from './format/dates';
import { Log, type LogEntry } from './format/log';
import { type LogEvent, parseEvent, startOfEvent } from './format/log-event';
import { parseBody } from './format/task-body';
import { paths, sizeLimit, slugOfFile, taskPath } from './layout';
import type { Ledger } from './ledger';
import { isSlug } from './slug';

/** Holds several entries, each with its own time and number, so two logs that agree on it have one history. */
const TAIL_BYTES = 512;
const BLOCK_BYTES = 4096;

export interface TaskEvent {
  kind: LogEvent['kind'];
  at: number;
}

/** What happened to one task since a copy and the shared ledger parted, on each side. */
export interface Divergence {
  inCopy: TaskEvent[];
  inShared: TaskEvent[];
}

const keyOf = ({ at, id, text }: LogEntry) => `${at} ${id ?? ''} ${oneLine(text)}`;

function entriesLacking(entries: LogEntry[], others: LogEntry[]): LogEntry[] {
  const known = new Set(others.map(keyOf));
  return entries.filter((entry) => !known.has(keyOf(entry)));
}

/** Where the first entry starts that the two logs may not have in common. */
function partingOffset(one: Buffer, other: Buffer): number {
  const shortest = Math.min(one.length, other.length);
  let same = 0;
  for (const step of [BLOCK_BYTES, 64]) {
    while (same + step <= shortest && one.compare(other, same, same + step, same, same + step) === 0) same += step;
  }
  return one.subarray(0, same).lastIndexOf('\n- ') + 1;
}

function eventsBySlug(entries: LogEntry[]): Map<string, TaskEvent[]> {
  const events = new Map<string, TaskEvent[]>();
  for (const { at, text } of entries) {
    const event = parseEvent(text);
    const slug = 'slug' in event ? event.slug : undefined;
    if (slug && isSlug(slug)) events.set(slug, [...(events.get(slug) ?? []), { kind: event.kind, at }]);
  }
  return events;
}

/** The notes of the original plugin and of 0.1.0 name no task in the log, so each is looked for in the tasks. */
function addNamelessNotes(copy: Ledger, entries: LogEntry[], events: Map<string, TaskEvent[]>): void {
  const notes = new Map<string, number>();
  for (const { at, text } of entries) {
    const event = parseEvent(text);
    if (event.kind === 'note' && !event.slug) notes.set(`${dayOf(at)} ${oneLine(event.text)}`, at);
  }
  if (notes.size === 0) return;
  for (const slug of new Set([...events.keys(), ...copy.slugs()])) {
    const lines = unlessRefused(() => copy.lines(taskPath(slug)) ?? copy.lines(taskPath(slug, 'archived')));
    for (const { day, text } of parseBody(lines ?? []).progress) {
      const key = `${day ?? ''} ${oneLine(text)}`;
      const at = notes.get(key);
      if (at !== undefined) events.set(slug, [...(events.get(slug) ?? []), { kind: 'note', at }]);
      notes.delete(key);
    }
    if (notes.size === 0) return;
  }
}

/** Compares worktrees' copies with one reading of the shared ledger. */
export class CopyComparer {
  readonly #log: Buffer;
  readonly #openNames: Set<string>;
  readonly #knownOffsets = new Map<string, number>();

  constructor(private readonly shared: Ledger) {
    this.#log = shared.logBytes();
    this.#openNames = new Set(namesIn(shared.subfolder('tasks')));
  }

  /** The usual case, in which the shared log has only grown since the copy was made. Gives the copy's length. */
  #lengthIfBehind({ folder }: Ledger): number | undefined {
    const path = folder + sep + paths.log;
    const size = lstatSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const tail = readBytes(path, sizeLimit(paths.log), TAIL_BYTES) ?? Buffer.alloc(0);
    return this.#log.subarray(size - tail.length, size).equals(tail) ? size : undefined;
  }

  /**
   * How long the shared log was when the shared ledger first had a task that is not open in it now. Zero for one that
   * came with no entry, and `Infinity` for one that it never had.
   */
  #knownFrom(slug: string): number {
    let offset = this.#knownOffsets.get(slug) ?? this.#log.indexOf(startOfEvent('added', { slug }));
    if (offset < 0) {
      const wasClosed = this.shared.has(taskPath(slug, 'archived'));
      const wasRemoved = () => this.#log.includes(startOfEvent('removed', { slug }));
      // Only git knows of a file that was both written and deleted by hand.
      offset = wasClosed || wasRemoved() || wasEverCommitted(this.shared.folder, taskPath(slug)) ? 0 : Infinity;
    }
    this.#knownOffsets.set(slug, offset);
    return offset;
  }

  /** The open tasks of a copy that are not open in the shared ledger. */
  #onlyOpenIn(copy: Ledger): string[] {
    const names = namesIn(`${copy.folder}${sep}tasks`).filter((name) => !this.#openNames.has(name));
    return names.flatMap((name) => slugOfFile(name) ?? []);
  }

  /** By slug, the tasks that the copy's log says were changed there, and those written there by hand. */
  changedIn(copy: Ledger): Map<string, Divergence> {
    const length = this.#lengthIfBehind(copy);
    const onlyHere = this.#onlyOpenIn(copy);
    if (length !== undefined && onlyHere.every((slug) => this.#knownFrom(slug) < length)) return new Map();

    const log = copy.logBytes();
    const offset = partingOffset(log, this.#log);
    const copyEntries = new Log(log.subarray(offset)).slice();
    const sharedEntries = new Log(this.#log.subarray(offset)).slice();
    // Entries that were cut from the start of the shared log are old, not unmerged.
    const [first] = offset === 0 ? sharedEntries : [];
    const cutBefore = first?.id !== undefined && first.id > 1 ? first.at : 0;
    const unmerged = entriesLacking(copyEntries, sharedEntries).filter(({ at }) => at >= cutBefore);
    const inCopy = eventsBySlug(unmerged);
    addNamelessNotes(copy, unmerged, inCopy);
    const isLogged = (slug: string) => inCopy.has(slug) || log.includes(startOfEvent('added', { slug }));
    const byHand = onlyHere.filter((slug) => !isLogged(slug) && this.#knownFrom(slug) > 0);
    const slugs = [...inCopy.keys(), ...byHand];
    const inShared = eventsBySlug(slugs.length > 0 ? entriesLacking(sharedEntries, copyEntries) : []);
    return new Map(slugs.map((slug) => [slug, { inCopy: inCopy.get(slug) ?? [], inShared: inShared.get(slug) ?? [] }]));
  }
}
