import { dayOf } from '../../ledger/format/dates';
import { type LogEntry, TURN_LINE, writeMark } from '../../ledger/format/log';
import type { Task } from '../../ledger/format/task';
import type { Moment } from './types';

const STATE_LINE = /^todo_(?:status|dependency) (\S+) → (\w+)$|^todo_add (\S+) \[(\w+)\]/;
const DESCRIBE_LINE = /^todo_describe (\S+) /;

/** What the end of a log says about when things happened. */
export interface History {
  /** The automatic end-of-turn line is not a write. */
  lastWriteAt: number | undefined;
  writeMark: string;
  /** From the original plugin's "no ledger update" lines since then. */
  unrecorded: { edits: number; lastEditAt: number };
  moves: Map<string, { state: string; at: number }>;
  relabelledOn: Map<string, string>;
  noteTimes: Map<string, number>;
}

export function readHistory(entries: LogEntry[]): History {
  const history: History = {
    lastWriteAt: undefined,
    writeMark: writeMark(entries),
    unrecorded: { edits: 0, lastEditAt: 0 },
    moves: new Map(),
    relabelledOn: new Map(),
    noteTimes: new Map(),
  };
  // A merge by union leaves entries out of order.
  for (const { at, text } of entries.toSorted((a, b) => a.at - b.at)) {
    const turn = TURN_LINE.exec(text);
    if (turn) {
      const edits = history.unrecorded.edits + Number(turn[1]);
      // Our own lines end with the host's name. Their edits are known from the hooks, without shell commands.
      if (turn[2] === 'no ledger update this turn') history.unrecorded = { edits, lastEditAt: at };
      continue;
    }
    history.lastWriteAt = at;
    history.unrecorded = { edits: 0, lastEditAt: 0 };
    const move = STATE_LINE.exec(text);
    const relabelled = DESCRIBE_LINE.exec(text)?.[1];
    if (move) {
      const [slug = '', state = ''] = move[1] ? move.slice(1) : move.slice(3);
      const isRepeat = move[1] !== undefined && history.moves.get(slug)?.state === state;
      if (!isRepeat) history.moves.set(slug, { state, at });
    } else if (relabelled) history.relabelledOn.set(relabelled, dayOf(at));
    else history.noteTimes.set(text, at);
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
  const logged = lastProgress && history.noteTimes.get(lastProgress.text);
  const times = [notedAt, logged !== undefined && dayOf(logged) === lastProgress?.day ? logged : undefined];
  const known = times.filter((time) => time !== undefined);
  return known.length > 0 ? exactly(Math.max(...known)) : sometimeOn(lastProgress?.day);
}

export function lastActive(task: Task, since: Moment | undefined, history: History): Moment | undefined {
  const noted = lastNoted(task, history);
  return noted && noted.at > (since?.at ?? 0) ? noted : since;
}
