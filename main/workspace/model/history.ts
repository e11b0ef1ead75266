import { crc32 } from 'node:zlib';
import { dayOf } from '../../ledger/format/dates';
import { type LogEntry } from '../../ledger/format/log';
import { parseEvent } from '../../ledger/format/log-event';
import type { ProgressEntry } from '../../ledger/format/progress';
import type { Task } from '../../ledger/format/task';
import type { Moment } from './types';

/** What the end of a log says about when things happened. */
export interface History {
  /** The automatic end-of-turn line is not a write. */
  lastWriteAt: number | undefined;
  /** From the original plugin's "no ledger update" lines since then. */
  unrecorded: { at: number; edits: number }[];
  /** By slug, the last entry about a task. */
  writes: Map<string, number>;
  moves: Map<string, { state: string; at: number }>;
  relabelledOn: Map<string, string>;
  /** By `noteKey`, for notes that name no task. A task that Ledgerbar notes in records the time itself. */
  noteTimes: Map<number, number>;
}

/** The app keeps thousands for each repository, and V8 stores a number of 31 bits in no memory of its own. */
const noteKey = (text: string): number => crc32(text) >> 1;

/** When the log says that a note was written, if that is on the day which the note itself gives. */
export function loggedTime({ text, day }: ProgressEntry, history: History | undefined): number | undefined {
  const time = history?.noteTimes.get(noteKey(text));
  return time !== undefined && dayOf(time) === day ? time : undefined;
}

export function readHistory(entries: LogEntry[]): History {
  const history: History = {
    lastWriteAt: undefined,
    unrecorded: [],
    writes: new Map(),
    moves: new Map(),
    relabelledOn: new Map(),
    noteTimes: new Map(),
  };
  // A merge by union leaves entries out of order.
  for (const { at, text } of entries.toSorted((a, b) => a.at - b.at)) {
    const event = parseEvent(text);
    if (event.kind === 'turn') {
      // The edits of our own turns are known from the hooks, without shell commands.
      const isUnrecorded = !event.host && event.text === 'no ledger update this turn';
      if (isUnrecorded) history.unrecorded.push({ at, edits: event.writes });
      continue;
    }
    history.lastWriteAt = at;
    history.unrecorded = [];
    if ('slug' in event && event.slug) history.writes.set(event.slug, at);
    if ('state' in event) {
      const isRepeat = event.kind !== 'added' && history.moves.get(event.slug)?.state === event.state;
      if (!isRepeat) history.moves.set(event.slug, { state: event.state, at });
    } else if (event.kind === 'described') {
      history.relabelledOn.set(event.slug, dayOf(at));
    } else if (event.kind === 'note' && !event.slug) {
      history.noteTimes.set(noteKey(event.text), at);
    }
  }
  return history;
}

const exactly = (at: number): Moment => ({ at, isExact: true });
const sometimeOn = (day: string | undefined) => (day ? { at: Date.parse(day), isExact: false } : undefined);

/** When a task entered its state. File times are no use here: a clone or a checkout resets them. */
export function enteredState(task: Task, history: History): Moment | undefined {
  const move = history.moves.get(task.slug);
  const explainsUpdate = (at: number) =>
    !task.updated || dayOf(at) === task.updated || history.relabelledOn.get(task.slug) === task.updated;
  const logged = move && move.state === task.state && explainsUpdate(move.at) ? move.at : undefined;
  if (logged === undefined && task.statusAt === undefined) return sometimeOn(task.updated);
  return exactly(Math.max(logged ?? 0, task.statusAt ?? 0));
}

function lastNoted({ lastProgress, notedAt }: Task, history: History): Moment | undefined {
  const times = [notedAt, lastProgress && loggedTime(lastProgress, history)];
  const known = times.filter((time) => time !== undefined);
  return known.length > 0 ? exactly(Math.max(...known)) : sometimeOn(lastProgress?.day);
}

/** When a task was last written to. */
export function lastActive(task: Task, since: Moment | undefined, history: History): Moment | undefined {
  const loggedAt = history.writes.get(task.slug);
  const moments = [since, lastNoted(task, history), loggedAt === undefined ? undefined : exactly(loggedAt)];
  return moments.filter((moment) => moment !== undefined).sort((a, b) => b.at - a.at)[0];
}

/** The tasks for which two readings of a log give different times. */
export function retimedSlugs(tasks: Iterable<Task>, before: History, after: History): string[] {
  const slugs: string[] = [];
  for (const { slug, lastProgress } of tasks) {
    const oldMove = before.moves.get(slug);
    const newMove = after.moves.get(slug);
    const isSame =
      oldMove?.state === newMove?.state &&
      oldMove?.at === newMove?.at &&
      before.writes.get(slug) === after.writes.get(slug) &&
      before.relabelledOn.get(slug) === after.relabelledOn.get(slug) &&
      (!lastProgress || loggedTime(lastProgress, before) === loggedTime(lastProgress, after));
    if (!isSame) slugs.push(slug);
  }
  return slugs;
}
