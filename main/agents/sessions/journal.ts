import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '../../fs/digest';
import { MEGABYTE } from '../../fs/limits';
import { readBytes } from '../../fs/read';
import { applyEvent, newSession, type Session, type SessionEvent } from './session';
import { eventFromLine, eventToLine } from './stored-event';

const OWNER_ONLY = { mode: 0o600 };

export const sessionsFolder = (home: string): string => join(home, 'sessions');

type Ending = 'jsonl' | 'prompt' | 'plan.json' | 'resumed' | 'waiter' | `${string}.woken` | `${string}.answer`;

export function sessionFile(home: string, id: string, ending: Ending): string {
  return join(sessionsFolder(home), `${/^[\w-]{1,100}$/.test(id) ? id : fingerprint(id)}.${ending}`);
}

export function makeSessionsFolder(home: string): void {
  mkdirSync(sessionsFolder(home), { recursive: true, mode: 0o700 });
}

export function readSession(file: string, id = ''): Session {
  const session = newSession(id);
  const text = readBytes(file, 64 * MEGABYTE)?.toString() ?? '';
  for (const line of text.split('\n')) {
    try {
      if (line) applyEvent(session, eventFromLine(line));
    } catch {
      // A line that was cut short costs one event.
    }
  }
  return session;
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
  ) {
    this.#file = sessionFile(home, id, 'jsonl');
    this.session = readSession(this.#file, id);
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

  /** Replaces the events by their sum. It is for the start of a turn, when no tool is running. */
  compact(): void {
    const temporary = `${this.#file}.${process.pid}.tmp`;
    makeSessionsFolder(this.home);
    writeFileSync(temporary, eventToLine({ kind: 'set', at: this.now(), values: this.session }), OWNER_ONLY);
    renameSync(temporary, this.#file);
    this.#unsaved = '';
  }
}
