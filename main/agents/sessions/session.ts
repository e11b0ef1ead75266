import type { ListedTask } from '../../parked/listed-task';
import type { Run } from '../../review/checks/log';
import { reachOf } from '../../review/edits/reach';
import type { Wait } from '../waiting/wait';

/** One call of an editing tool, made while its session had no task in `doing`. */
export interface LooseEdit {
  at: number;
  files: string[];
}

/** What the hooks know of one agent session. */
export interface Session {
  id: string;
  /** Its host's id. Undefined until the session's start or a prompt is seen. */
  host: string | undefined;
  cwd: string;
  /** Of the ledger that it works with, and that ledger's folder. */
  root?: string;
  folder?: string;
  /** The top of the checkout that it works in, where that is outside the root. */
  worktree?: string;
  /** Of the host, where the hook is known to be its child. */
  pid?: number;
  pidNamespace?: string;
  /** The variables that it takes to run its host as it was run: PATH, and the one for the host's folder. */
  hostEnv?: Record<string, string>;
  /** In place of `host`, for a session without hooks: its MCP client's name, or `shell`. */
  client?: string;
  /** Where its host reports its state. */
  statusFile?: string;
  /** The process that had the session open when a second one resumed it. */
  firstCopy?: Pick<Session, 'pid' | 'statusFile' | 'status' | 'waits'> | null;
  /** A session is still `working` while a dialog holds up its turn. */
  status: 'working' | 'idle' | 'ended';
  workingSince: number;
  /** When it was last seen at work. Opening or closing it is no work. */
  workedAt: number;
  /** What it needs of the owner, oldest first. */
  waits: Wait[];
  /** The start of its last reply. */
  lastWords?: string;
  /** In this turn it submitted a task, or blocked one on a question. */
  hasHandedOver?: boolean;
  at: number;
  promptedAt: number;
  /** Names the last ledger write that it has seen. */
  logCursor: string;
  /** Since its own last ledger write. */
  sinceWrite: { writes: number };
  /** The latest, less those that went to a task which it then took up. */
  looseEdits: LooseEdit[];
  /** It has been warned since its own last ledger write. */
  isWarned: boolean;
  /** The slugs of its tasks that were in `doing` at the last look. */
  doing: string[];
  turn: { number: number; tools: number; writes: number; hasParked: boolean; ledgerWrites?: number; advances?: number };
  /** By slug: when it took the task up, and the time of the last feedback that it was given. */
  started: Record<string, number>;
  delivered: Record<string, number>;
  /** Fingerprints of the parts of the context that it was last given. */
  given: Record<string, string>;
  /** Its next prompt brings the whole context, and not only what has changed. */
  isOwedContext?: boolean;
  /** The ids of its latest calls to our tools, by which the MCP server tells who is calling. */
  calls: string[];
  /** The folder that it was in at the last of them. */
  callCwd?: string;
  /** Its latest call to our tools or our command was made by a subagent. */
  isLastCallSubagents?: boolean;
  /** The shell command that it is running: when it began and, if it may close a task, the fingerprints of its words. */
  command: { at: number; words: string[] } | null;
  /** The commands with checks whose outcome is still to come. */
  openRuns?: Run[];
  /** It has edited nothing since it last ran a check or took up a task. */
  awaitsEdit?: boolean;
  /** The host's own task list, and whether the parked items agree with it. */
  hostTasks: ListedTask[];
  isMirrored: boolean;
}

export type SessionEvent = { at: number } & (
  | { kind: 'set'; values: Partial<Session> }
  | { kind: 'add'; to: 'started' | 'delivered' | 'given'; values: Record<string, number | string> }
  | {
      kind: 'tool';
      logCursor: string;
      isLedgerWrite: boolean;
      advances?: number;
      isWrite: boolean;
      hasParked: boolean;
    }
  | { kind: 'loose-edit'; files: string[] }
  | { kind: 'wait'; wait: Wait }
  | { kind: 'wait-hook'; id: string; pid: number | undefined }
  | { kind: 'waits-over'; ids: string[] }
  | { kind: 'call'; id: string; cwd: string }
  | { kind: 'task'; task: Partial<ListedTask> }
);

export const newTurn = (number: number): Session['turn'] => ({ number, tools: 0, writes: 0, hasParked: false });

export function newSession(id: string): Session {
  return {
    id,
    host: undefined,
    cwd: '',
    status: 'idle',
    workingSince: 0,
    workedAt: 0,
    waits: [],
    at: 0,
    promptedAt: 0,
    logCursor: '',
    sinceWrite: { writes: 0 },
    looseEdits: [],
    isWarned: false,
    doing: [],
    turn: newTurn(0),
    started: {},
    delivered: {},
    given: {},
    calls: [],
    command: null,
    hostTasks: [],
    isMirrored: true,
  };
}

type EventOf<Kind> = Extract<SessionEvent, { kind: Kind }>;

const CALLS_KEPT = 16;
const WAITS_KEPT = 20;
const LOOSE_EDITS_KEPT = 200;

function applyTask(session: Session, { task }: EventOf<'task'>): void {
  const known = session.hostTasks.find(({ id }) => id === task.id);
  if (known) Object.assign(known, task);
  else if (task.title) session.hostTasks.push({ status: 'pending', title: '', ...task });
  session.hostTasks = session.hostTasks.filter(({ status }) => status !== 'deleted');
  session.isMirrored = false;
}

function applyAddition(session: Session, { to, values, at }: EventOf<'add'>): void {
  Object.assign(session[to], values);
  if (to !== 'started') return;
  const reach = reachOf(at, session.promptedAt);
  session.looseEdits = session.looseEdits.filter((edit) => edit.at < reach);
}

function applyValues(session: Session, { values, at }: EventOf<'set'>): void {
  Object.assign(session, values);
  if (values.status !== 'working') return;
  // The sum of a session's events carries its own start of work.
  session.workingSince = values.workingSince ?? at;
  session.workedAt = at;
}

function applyToolCall(session: Session, event: EventOf<'tool'>): void {
  session.logCursor = event.logCursor;
  session.workedAt = event.at;
  const { turn, sinceWrite } = session;
  turn.tools++;
  if (event.isLedgerWrite) {
    turn.ledgerWrites = (turn.ledgerWrites ?? 0) + 1;
    turn.advances = (turn.advances ?? 0) + (event.advances ?? 0);
    sinceWrite.writes = 0;
    session.isWarned = false;
  } else if (event.isWrite) {
    turn.writes++;
    sinceWrite.writes++;
  }
  if (event.hasParked) turn.hasParked = true;
  session.command = null;
}

export function applyEvent(session: Session, event: SessionEvent): void {
  session.at = event.at;
  switch (event.kind) {
    case 'set':
      applyValues(session, event);
      break;
    case 'wait':
      session.waits = [...session.waits, event.wait].slice(-WAITS_KEPT);
      break;
    case 'wait-hook':
      session.waits = session.waits.map((wait) => (wait.id === event.id ? { ...wait, hookPid: event.pid } : wait));
      break;
    case 'waits-over':
      session.waits = session.waits.filter(({ id }) => !event.ids.includes(id));
      break;
    case 'add':
      applyAddition(session, event);
      break;
    case 'loose-edit':
      session.looseEdits = [...session.looseEdits, { at: event.at, files: event.files }].slice(-LOOSE_EDITS_KEPT);
      break;
    case 'call':
      session.calls = [...session.calls, event.id].slice(-CALLS_KEPT);
      session.callCwd = event.cwd;
      break;
    case 'task':
      applyTask(session, event);
      break;
    case 'tool':
      applyToolCall(session, event);
  }
}
