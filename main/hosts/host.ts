import type { HostTraits } from '../agents/active-session';
import type { AgentEvent, Verdict } from '../agents/events';
import type { CallOrigin, ShellVariables } from '../agents/sessions/caller';
import type { Session } from '../agents/sessions/session';
import type { HostReport } from '../agents/waiting/true-state';
import type { Item } from '../parked/item';
import type { Settings } from '../settings/schema';
import type { HostSetup } from './setup';

/** What the owner typed at the agent's prompt for Ledgerbar itself. It needs no model. */
export type OwnerCommand =
  | { kind: 'list'; scope: 'project' | 'all' }
  | { kind: 'add'; title: string; itemKind: Item['kind'] }
  | { kind: 'done'; id: string }
  | { kind: 'unknown'; usage: string };

/** What a host wants of one run of its hook. Each kind comes with the way to put the answer in the host's words. */
export type HookRequest = { sessionId: string | undefined; cwd: string | undefined } & (
  | { kind: 'event'; event: AgentEvent; encode: (verdict: Verdict) => object | undefined }
  | { kind: 'owner-command'; command: OwnerCommand; encode: (answer: string) => object }
  // These two are for a host that takes our tools as its own, and not over MCP.
  | { kind: 'list-tools'; withoutGroups: string[]; encode: (tools: object[], settings: Settings) => object }
  | {
      kind: 'call-tool';
      name: string;
      input: Record<string, unknown>;
      encode: (result: { text: string; isError: boolean }) => object;
    }
);

/** How an idle session is made to start a turn. */
export type Waking =
  /** It keeps a process of ours waiting. `hostPid` is undefined for a run in which nothing may wait. */
  | { kind: 'waiter'; hostPid: (input: Record<string, unknown>, env: NodeJS.ProcessEnv) => number | undefined }
  /** Its own program does it, given these arguments. */
  | { kind: 'command'; args: (words: { session: string; prompt: string }) => string[] };

export interface HookSupport extends Omit<HostTraits, 'id'> {
  /** It starts a hook itself, so the hook's parent process is the host. */
  isParentOfHook: boolean;
  shellVariables: ShellVariables;
  /** The variable in which it gives hooks its process id. */
  pidVariable?: string;
  /** Its permission dialog can be used while a hook waits, so the panel may answer too. Codex holds its dialog back. */
  showsDialogBesideHook?: boolean;
  /** What its own files or processes show of a session. */
  reportOn?: (session: Session) => HostReport | undefined;
  /** Reads what the host sent. Undefined for an event that is of no use to us. */
  decode: (input: unknown, platform: NodeJS.Platform) => HookRequest | undefined;
  /** The end of a turn comes without the agent's last reply. */
  hidesLastReply?: boolean;
  /** Its calls to the MCP server do not say which session they come from. */
  hasUnnamedCalls?: boolean;
  /** Left out for a host whose idle sessions cannot be woken. A message to one shows as undelivered. */
  waking?: Waking;
  /** The name of its command. */
  program: string;
  /** Left out for a host that has no command to continue a session. */
  resumeArguments?: (words: { session: string; prompt: string }) => string[];
  /** For a host that takes no prompt when it resumes: the variable that names the session to our plugin. */
  resumeVariable?: string;
}

interface McpSupport {
  /** Reads a call's `_meta`. Undefined if the call is not this host's. */
  originOf: (meta: Record<string, unknown>, env: NodeJS.ProcessEnv) => CallOrigin | undefined;
  /** The event that its hook command would have been given, from a hook that came as a call to the server. */
  hookEventOf: (input: Record<string, unknown>, meta: Record<string, unknown>) => Record<string, unknown>;
  /** The `_meta` for a tool that the model should see without searching for it. */
  alwaysLoadMeta?: Record<string, unknown>;
}

/** How a new session is opened at a terminal. It needs no hooks. */
interface Starting {
  /** The name of its command. */
  program: string;
  /** For an interactive session whose first prompt is `prompt`. */
  args: (prompt: string) => string[];
}

/** All that is particular to one agent host. */
export interface Host<Id extends string = string> {
  /** As on the command line, in session files and in the log. */
  id: Id;
  name: string;
  /** It has a task list of its own that connecting can turn on. */
  hasTaskList: boolean;
  /** Left out for a host that gets only the tools. */
  hooks?: HookSupport;
  mcp?: McpSupport;
  /** Left out for a host that cannot be opened with a first prompt. */
  starting?: Starting;
  /** Loaded on demand, since hooks run around every tool call and must not pay for the parsers of settings files. */
  loadSetup: () => Promise<{ setup: HostSetup }>;
}

/** The scan for deferred work starts from the hook at a turn's end. */
export const hasScan = (host: Host): boolean => host.hooks !== undefined && !host.hooks.hidesLastReply;
