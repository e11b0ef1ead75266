// What happens in an agent's session, in words that belong to no host. Each host decodes its own events to these.
import type { ListedTask } from '../parked/listed-task';
import type { Dialog } from './waiting/wait';

export interface Replacement {
  oldText: string;
  newText: string;
  isEverywhere: boolean;
}

/** A part of a patch, which finds its place by the lines that it quotes. */
export interface PatchHunk {
  /** A line somewhere above it, or empty. */
  heading: string;
  oldLines: string[];
  newLines: string[];
  isAtEnd: boolean;
}

export type TextChange =
  | { kind: 'overwrite'; text: string }
  | { kind: 'replace'; replacements: Replacement[] }
  | { kind: 'insert'; afterLine: number; text: string }
  /** `changedLines` are those that it adds or removes. */
  | { kind: 'patch'; changedLines: string[]; hunks: PatchHunk[] }
  | { kind: 'create'; text: string }
  | { kind: 'delete' }
  /** The file is made from another, which the same call deletes. */
  | { kind: 'move'; from: string; hunks: PatchHunk[] }
  /** One cell of a notebook. Without a `source`, it is deleted. */
  | { kind: 'cell'; source: string | undefined };

export interface FileEdit {
  /** Absolute, or relative to the session's folder. */
  path: string;
  change: TextChange;
}

export interface ShellCommand {
  kind: 'shell';
  /** The host's id for the call. */
  id?: string;
  command: string;
  /** The agent's own words for what the command does. */
  description: string;
  language: 'bash' | 'powershell' | 'other';
  /** Where it runs: absolute, or relative to the session's folder. */
  folder: string;
}

/** A change to the host's own task list, which comes whole or one task at a time. */
export type TaskListChange =
  { kind: 'task-list'; tasks: ListedTask[] } | { kind: 'task-list-entry'; task: Partial<ListedTask> & { id: string } };

export type ToolCall =
  | ShellCommand
  | { kind: 'file-edits'; edits: FileEdit[] }
  /** One of our tools, or of the original plugin's. `name` is without the host's prefix. */
  | { kind: 'our-tool'; name: string; input: Record<string, unknown>; callId: string | undefined }
  | TaskListChange
  | { kind: 'other' };

/** A permission request names no call id, so this is what ties it to the call's end. */
export interface CallIdentity {
  tool: string;
  /** Its command, file or address. */
  subject: string;
  /** Empty for the main agent. */
  subagent: string;
}

export type AgentEvent = Happening & {
  /** The host passes no reply to this event on to its agent, so the owner's messages must wait for another. */
  takesNoReply?: boolean;
};

type Happening =
  | { kind: 'session-start'; isAfterCompaction: boolean; transcript?: string }
  /** A host also sends prompts of its own, such as a subagent's report. */
  | { kind: 'prompt'; text: string; isFromOwner: boolean; isSubagent?: boolean }
  /** A host with a resident section asks for its text. `hasSection` says that it still holds the last one. */
  | { kind: 'section'; hasSection: boolean }
  | { kind: 'before-tool'; call: ToolCall; isSubagent?: boolean }
  | {
      kind: 'after-tool';
      call: ToolCall;
      hasFailed: boolean;
      isSubagent: boolean;
      identity?: CallIdentity;
      /** Of a shell command that has ended, where the event gives it. */
      exitCode?: number;
    }
  | { kind: 'permission-request'; dialog: Dialog; identity: CallIdentity }
  /** The owner interrupted the turn, or it failed with `error`. */
  | { kind: 'turn-cut-short'; error?: string }
  | { kind: 'turn-end'; reply: string; isSubagent: boolean }
  | { kind: 'session-end' };

export type EventOf<Kind extends AgentEvent['kind']> = Extract<AgentEvent, { kind: Kind }>;

/** Let the agent go on, give it text too, keep it from ending its turn, or refuse its tool call. */
export type Verdict =
  | { kind: 'proceed' }
  /** The host asks the owner, and the panel may answer this request too. */
  | { kind: 'ask-owner'; request: string }
  | { kind: 'owner-answered'; isAllowed: boolean }
  | { kind: 'keep-going'; text: string }
  | { kind: 'inform'; text: string }
  | { kind: 'deny'; reason: string };

export const PROCEED: Verdict = { kind: 'proceed' };
export const inform = (text: string): Verdict => (text ? { kind: 'inform', text } : PROCEED);
