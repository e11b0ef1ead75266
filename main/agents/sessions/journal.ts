import { appendFileSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '../../fs/digest';
import { MEGABYTE } from '../../fs/limits';
import { readBytes } from '../../fs/read';
import { applyEvent, newSession, type Session, type SessionEvent } from './session';
import { eventFromLine, eventToLine } from './stored-event';

const OWNER_ONLY = { mode: 0o600 };

export const sessionsFolder = (home: string): string => join(home, 'sessions');

type Ending =
  'jsonl' | 'prompt' | 'plan.json' | 'resumed' | 'opened' | 'waiter' | `${string}.woken` | `${string}.answer`;

export function sessionFile(home: string, id: string, ending: Ending): string {
  return join(sessionsFolder(home), `${/^[\w-]{1,100}$/.test(id) ? id : fingerprint(id)}.${ending}`);
}

export function makeSessionsFolder(home: string): void {
  mkdirSync(sessionsFolder(home), { recursive: true, mode: 0o700 });
}

const NO_BYTES = Buffer.alloc(0);
const bytesOf = (file: string): Buffer => readBytes(file, 64 * MEGABYTE) ?? NO_BYTES;

function applyLines(session: Session, lines: Buffer): Session {
  for (const line of lines.toString().split('\n')) {
    try {
      if (line) applyEvent(session, eventFromLine(line));
    } catch {
      // A line that was cut short costs one event.
    }
  }
  return session;
}

export function readSession(file: string, id = ''): Session {
  return applyLines(newSession(id), bytesOf(file));
}

/** For a process that answers many events. It remembers the session last read, and parses only the lines added since. */
export class SessionCache {
  #known: { file: string; bytes: Buffer; session: Session } | undefined;

  read(file: string, id: string): Session {
    const bytes = bytesOf(file);
    let known = this.#known;
    // Another process may have replaced the file, which only its content shows for sure.
    if (known?.file !== file || !known.bytes.equals(bytes.subarray(0, known.bytes.length))) {
      known = { file, bytes: NO_BYTES, session: newSession(id) };
    }
    // A last line without its end may still be being written, so it is not remembered.
    const whole = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
    const session = applyLines(known.session, whole.subarray(known.bytes.length));
    this.#known = { file, bytes: whole, session };
    return applyLines(structuredClone(session), bytes.subarray(whole.length));
  }
}

type Untimed<Event> = Event extends unknown ? Omit<Event, 'at'> : never;

/** One session, kept as a file of events. Hooks run side by side and never wait, so they append and take no lock. */
export class Journal {
  readonly session: Session;
  readonly #file: string;
  #unsaved = '';

  constructor(
    private readonly home: string,
    id: string,
    private readonly now: () => number,
    cache?: SessionCache,
  ) {
    this.#file = sessionFile(home, id, 'jsonl');
    this.session = cache?.read(this.#file, id) ?? readSession(this.#file, id);
  }

  record(event: Untimed<SessionEvent>): void {
    const timed = { ...event, at: this.now() };
    this.#unsaved += eventToLine(timed);
    applyEvent(this.session, timed);
  }

  set(values: Partial<Session>): void {
    this.record({ kind: 'set', values });
  }

  save(): void {
    if (!this.#unsaved) return;
    makeSessionsFolder(this.home);
    appendFileSync(this.#file, this.#unsaved, OWNER_ONLY);
    this.#unsaved = '';
  }

  /**
   * Replaces the events by their sum. It is for the start of a turn, when no tool is running. Another hook may still be:
   * Copilot CLI reports a session's start beside its first prompt. So the sum is made from the file as it now is, and
   * given up if that grows meanwhile.
   */
  compact(): void {
    this.save();
    const events = bytesOf(this.#file);
    if (events.length === 0) return;
    const sum = applyLines(newSession(this.session.id), events);
    const temporary = `${this.#file}.${process.pid}.tmp`;
    writeFileSync(temporary, eventToLine({ kind: 'set', at: this.now(), values: sum }), OWNER_ONLY);
    if (statSync(this.#file).size === events.length) renameSync(temporary, this.#file);
    else rmSync(temporary);
  }
}
