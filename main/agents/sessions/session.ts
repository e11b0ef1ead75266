export const HOOKED_HOSTS = ['claude', 'codex', 'dsh'] as const;
export type HookedHost = (typeof HOOKED_HOSTS)[number];

/** An entry in the host's own task list. */
export interface HostTask {
  id?: string;
  title: string;
  status: string;
}

/** What the hooks know of one agent session. */
export interface Session {
  id: string;
  host: HookedHost | undefined;
  cwd: string;
  /** Of the ledger that it works with, and that ledger's folder. */
  root?: string;
  folder?: string;
  /** Of the host, where the hook is known to be its child. */
  pid?: number;
  status: 'working' | 'idle' | 'waiting' | 'ended';
  at: number;
  promptedAt: number;
  /** The last ledger write that it has seen, and its calls since then. */
  mark: string;
  sinceWrite: { tools: number; writes: number; edits: number; lastEditAt: number };
  turn: { number: number; mark: string; tools: number; writes: number; hasParked: boolean };
  /** By slug: when it took the task up, and the time of the last feedback that it was given. */
  started: Record<string, number>;
  delivered: Record<string, number>;
  /** Fingerprints of the parts of the context that it was last given. */
  given: Record<string, string>;
  /** The ids of its latest calls to our tools, by which the MCP server tells who is calling. */
  calls: string[];
  /** The shell command that it is running: when it began and, if it may close a task, the fingerprints of its words. */
  command: { at: number; words: string[] } | null;
  hostTasks: HostTask[];
  isMirrored: boolean;
}

export type SessionEvent = { at: number } & (
  | { kind: 'set'; values: Partial<Session> }
  | { kind: 'add'; to: 'started' | 'delivered' | 'given'; values: Record<string, number | string> }
  | { kind: 'tool'; mark: string; isLedgerWrite: boolean; isWrite: boolean; isEdit: boolean; hasParked: boolean }
  | { kind: 'call'; id: string }
  | { kind: 'task'; task: Partial<HostTask> }
);

export const noCalls = (): Session['sinceWrite'] => ({ tools: 0, writes: 0, edits: 0, lastEditAt: 0 });
export const newTurn = (number: number, mark: string): Session['turn'] => ({
  number,
  mark,
  tools: 0,
  writes: 0,
  hasParked: false,
});

export function newSession(id: string): Session {
  return {
    id,
    host: undefined,
    cwd: '',
    status: 'idle',
    at: 0,
    promptedAt: 0,
    mark: '',
    sinceWrite: noCalls(),
    turn: newTurn(0, ''),
    started: {},
    delivered: {},
    given: {},
    calls: [],
    command: null,
    hostTasks: [],
    isMirrored: true,
  };
}

export function applyEvent(session: Session, event: SessionEvent): void {
  session.at = event.at;
  if (event.kind === 'set') Object.assign(session, event.values);
  else if (event.kind === 'add') Object.assign(session[event.to], event.values);
  else if (event.kind === 'call') session.calls = [...session.calls.slice(-15), event.id];
  else if (event.kind === 'task') {
    const known = session.hostTasks.find(({ id }) => id === event.task.id);
    if (known) Object.assign(known, event.task);
    else if (event.task.title) session.hostTasks.push({ status: 'pending', title: '', ...event.task });
    session.hostTasks = session.hostTasks.filter(({ status }) => status !== 'deleted');
    session.isMirrored = false;
  } else {
    if (event.mark !== session.mark) [session.mark, session.sinceWrite] = [event.mark, noCalls()];
    for (const counts of event.isLedgerWrite ? [session.turn] : [session.turn, session.sinceWrite]) {
      counts.tools++;
      counts.writes += Number(event.isWrite && !event.isLedgerWrite);
    }
    if (event.isEdit) Object.assign(session.sinceWrite, { edits: session.sinceWrite.edits + 1, lastEditAt: event.at });
    session.command = null;
    session.turn.hasParked ||= event.hasParked;
    // A background subagent's calls do not wake an agent that has stopped.
    if (session.status === 'waiting') session.status = 'working';
  }
}
