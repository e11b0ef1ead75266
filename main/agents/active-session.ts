import type { Receipt } from './messages/receipt';
import type { Journal, SessionCache } from './sessions/journal';

export interface StatusSource {
  env: NodeJS.ProcessEnv;
  pid: number | undefined;
  transcript: string | undefined;
}

/** All that the policy knows of a host. */
export interface HostTraits {
  id: string;
  /** The most context that it passes on to its model whole. */
  contextBytes: number;
  /** It keeps the context in its system prompt and asks at each step whether that changed, so nothing is added to turns. */
  hasResidentSection: boolean;
  /** The variables that move the folders where it keeps its settings and sessions. */
  folderVariables: string[];
  /** Whether this run has nobody at a terminal, so that it never waits for the owner. */
  isHeadless?: (env: NodeJS.ProcessEnv) => boolean;
  /** Where the host's process reports its own state. */
  statusFile?: (source: StatusSource) => string | undefined;
  /** For a host whose events do not say how a command ended, but whose status file does. */
  exitCodeOf?: (statusFile: string | undefined, run: { call: string; subagent?: string }) => number | undefined;
}

/** The surroundings of an event. The policy takes them from here, so that one process can serve many sessions. */
export interface Runtime {
  /** The session's folder. */
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The folder for Ledgerbar's own settings and state. */
  home: string;
  now: () => number;
  /** The host's process, where it is known. */
  hostPid?: number;
  /** For a process that answers many events. */
  sessionCache?: SessionCache;
  /** Collects a receipt for each of the owner's messages in the reply, for the front end to settle. */
  receipts?: Receipt[];
}

/** The session whose event is being answered. */
export interface ActiveSession {
  host: HostTraits;
  journal: Journal;
  runtime: Runtime;
}

/** Options for a write. An agent is held up while its event is answered, so a lock that is taken is not waited for. */
export const withoutWaiting = ({ now }: Runtime) => ({ now, waitMs: 0 });
