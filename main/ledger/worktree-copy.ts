// What was changed in a worktree's own copy of the ledger. Every program that writes a ledger logs what it does, so the
// entries that the shared log lacks are the changes that are not merged yet, whether they are committed or not.
import { lstatSync } from 'node:fs';
import { sep } from 'node:path';
import { readBytes } from '../fs/read';
import { wasEverCommitted } from '../git/runner';
import { unlessRefused } from '../text/refusal';
import { oneLine } from '../text/text';
import { dayOf } from './format/dates';
import { isTurnLine, Log, type LogEntry } from './format/log';
import { type LogEvent, parseEvent, startOfEvent } from './format/log-event';
import { parseBody } from './format/task-body';
import { paths, sizeLimit, taskPath } from './layout';
import type { Ledger } from './ledger';
import { isSlug } from './slug';
import { UnloggedTasks } from './unlogged-tasks';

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
  for (const step of [BLOCK_BYTES, 64, 1]) {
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
  readonly #open: Set<string>;
  readonly #unlogged: UnloggedTasks;
  /** By the list of a copy's unlogged tasks, which many copies share. */
  readonly #madeByHand = new Map<string[], string[]>();

  constructor(private readonly shared: Ledger) {
    this.#log = shared.logBytes();
    this.#open = new Set(shared.slugs());
    this.#unlogged = new UnloggedTasks(shared);
  }

  /** The usual case, in which the shared log has only grown since the copy was made. */
  #isBehind({ folder }: Ledger): boolean {
    const path = folder + sep + paths.log;
    const size = lstatSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const tail = readBytes(path, sizeLimit(paths.log), TAIL_BYTES) ?? Buffer.alloc(0);
    return this.#log.subarray(size - tail.length, size).equals(tail);
  }

  /** Whether a task that has no entry for its adding came from the shared ledger. */
  #isInherited(slug: string): boolean {
    if (this.#open.has(slug)) return true;
    if (this.#log.includes(startOfEvent('added', { slug }))) return false;
    if (this.shared.has(taskPath(slug, 'archived')) || this.#log.includes(startOfEvent('removed', { slug }))) {
      return true;
    }
    // Only git knows of a file that was both written and deleted by hand.
    return wasEverCommitted(this.shared.folder, taskPath(slug));
  }

  #madeByHandIn(copy: Ledger): string[] {
    const unlogged = this.#unlogged.of(copy);
    const slugs = this.#madeByHand.get(unlogged) ?? unlogged.filter((slug) => !this.#isInherited(slug));
    this.#madeByHand.set(unlogged, slugs);
    return slugs;
  }

  /** By slug, the tasks that the copy's log says were changed there, and those written there by hand. */
  changedIn(copy: Ledger): Map<string, Divergence> {
    const byHand = this.#madeByHandIn(copy);
    if (byHand.length === 0 && this.#isBehind(copy)) return new Map();

    const log = copy.logBytes();
    const offset = partingOffset(log, this.#log);
    // A merge brings a branch's entries in one piece.
    const isMerged = this.#log.includes(log.subarray(offset), offset);
    if (byHand.length === 0 && isMerged) return new Map();
    const copyEntries = new Log(log.subarray(offset)).slice();
    if (byHand.length === 0 && copyEntries.every(isTurnLine)) return new Map();

    const sharedEntries = new Log(this.#log.subarray(offset)).slice();
    // Entries that were cut from the start of the shared log are old, not unmerged.
    const [first] = offset === 0 ? sharedEntries : [];
    const cutBefore = first?.id !== undefined && first.id > 1 ? first.at : 0;
    const unmerged = entriesLacking(copyEntries, sharedEntries).filter(({ at }) => at >= cutBefore);
    const inCopy = eventsBySlug(unmerged);
    addNamelessNotes(copy, unmerged, inCopy);
    const slugs = [...inCopy.keys(), ...byHand];
    const inShared = eventsBySlug(slugs.length > 0 ? entriesLacking(sharedEntries, copyEntries) : []);
    return new Map(slugs.map((slug) => [slug, { inCopy: inCopy.get(slug) ?? [], inShared: inShared.get(slug) ?? [] }]));
  }

  /** Keeps what makes the next comparison quicker. */
  finish(): void {
    this.#unlogged.save();
  }
}
