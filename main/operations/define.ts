import type * as z from 'zod/mini';
import type { Receipt } from '../agents/messages/receipt';
import type { Server } from '../agents/sessions/claimant';
import type { Caller } from '../settings/caller';
import type { Advice, Message } from '../text/message';
import { errorMessage, isRefusal, reasonOf } from '../text/refusal';
import type { TaskCache } from '../ledger/task-cache';
import type { Workspace } from '../workspace/model/workspace';

/** What a write changed. It is plain data, so that it can cross to the thread that holds the live view. */
export type Written =
  | { kind: 'ledger'; root: string; /** From the ledger's folder. */ paths: string[] }
  | { kind: 'parked' }
  | { kind: 'messages' }
  | { kind: 'repository-list' };

export interface Context extends Caller {
  /** The app's live view, for operations that only read. Other callers read the files afresh. */
  workspace?: Workspace;
  /** Told of each write before the operation replies, so that the app can read it back. */
  onWritten?: (written: Written) => Promise<void> | void;
  /** The calling agent's host is known to run our hooks. */
  hasHooks?: boolean;
  /** Collects a receipt for each of the owner's messages in the reply, for the front end to settle. */
  receipts?: Receipt[];
  /** For a process that lives long, to make its writes quicker. */
  taskCache?: TaskCache;
  /** For a call that came over MCP. */
  server?: Server;
  /** The front end's advice, for the results that word a refusal themselves. */
  advice?: Advice;
}

export const ANYONE = ['panel', 'terminal', 'agent'] as const;
export const OWNER = ['panel', 'terminal'] as const;
export const COMMAND_LINE = ['terminal', 'agent'] as const;
export const PANEL = ['panel'] as const;

interface Signature<Schema extends z.ZodMiniObject> {
  /** One sentence, for command help and tool lists. */
  summary: string;
  input: Schema;
  callers: readonly Caller['caller'][];
}

/**
 * The app runs all but `reads` on its worker thread, without `context.workspace`. `reads-logs` takes in whole logs,
 * which can be many megabytes.
 */
type Effect = 'reads' | 'reads-logs' | 'writes' | 'runs-git';

interface Terms<Schema extends z.ZodMiniObject = z.ZodMiniObject, Output = unknown> extends Signature<Schema> {
  effect: Effect;
  output: { type?: Output };
}

/** States an operation's output, which only the compiler checks. */
export function returns<Output>(): { type?: Output } {
  return {};
}

/** What a function gives, once it has settled. */
export type Result<Run extends (...given: never[]) => unknown> = Awaited<ReturnType<Run>>;

/** The folders beside this file. Each has a `contract.ts` and a `handlers.ts`. */
export type Area =
  | 'agents'
  | 'alarms'
  | 'briefs'
  | 'claims'
  | 'commit'
  | 'connect'
  | 'doctor'
  | 'import'
  | 'landing'
  | 'memory'
  | 'memory-editor'
  | 'messages'
  | 'overview'
  | 'panel'
  | 'parked'
  | 'plan'
  | 'quick-add'
  | 'reading'
  | 'repos'
  | 'resume'
  | 'review'
  | 'sample'
  | 'scan'
  | 'search'
  | 'sources'
  | 'source-views'
  | 'start'
  | 'tasks'
  | 'work';

export interface Contract<Schema extends z.ZodMiniObject = z.ZodMiniObject, Output = unknown> extends Terms<
  Schema,
  Output
> {
  area: Area;
  name: string;
}

/** The contracts of one area, each with the place of its handler. */
export function contracts<All extends Record<string, Terms>>(area: Area, all: All) {
  const placed = Object.entries(all).map(([name, terms]) => [name, { ...terms, area, name }]);
  return Object.fromEntries(placed) as {
    [Name in keyof All]: Contract<All[Name]['input'], Exclude<All[Name]['output']['type'], undefined>>;
  };
}

export type Handlers<All extends Record<string, Contract>> = {
  [Name in keyof All]: (
    input: z.output<All[Name]['input']>,
    context: Context,
  ) => OutputOf<All[Name]> | Promise<OutputOf<All[Name]>>;
};

/** Something that only one front end can do, such as showing a window. It brings its own handler. */
export interface LocalOperation<
  Schema extends z.ZodMiniObject = z.ZodMiniObject,
  Output = unknown,
> extends Signature<Schema> {
  run(input: z.output<Schema>, context: Context): Promise<Output>;
}

export function define<Schema extends z.ZodMiniObject, Output>(
  operation: LocalOperation<Schema, Output>,
): LocalOperation<Schema, Output> {
  return operation;
}

export type Operation<Schema extends z.ZodMiniObject = z.ZodMiniObject, Output = unknown> =
  Contract<Schema, Output> | LocalOperation<Schema, Output>;

export type InputOf<O> = O extends Signature<infer Schema> ? z.input<Schema> : never;
export type OutputOf<O> =
  O extends Contract<z.ZodMiniObject, infer Output>
    ? Output
    : O extends LocalOperation<z.ZodMiniObject, infer Output>
      ? Output
      : never;

export function failureOf(error: unknown): Failure {
  const { code, details } = isRefusal(error) ? error : { code: 'error', details: undefined };
  return { ok: false, code, message: errorMessage(error), reason: reasonOf(error), details };
}

export interface Failure {
  ok: false;
  /** A refusal's code, or `error` for anything that was not foreseen. */
  code: string;
  /** In English, without advice. A front end words `reason` itself. */
  message: string;
  reason: Message;
  details?: Record<string, unknown>;
}

/** Failures travel as values, because a thrown error loses its code between processes. */
export type Reply<T> = { ok: true; value: T } | Failure;
