import type * as z from 'zod/mini';
import { errorMessage, isRefusal, reasonOf } from '../text/refusal';
import type { Advice, Message } from '../text/message';
import type { Channel } from '../ledger/states';
import type { Workspace } from '../workspace/model/workspace';

export interface Context {
  /** `terminal` is the command line with a person at it. Any other command, and MCP, is an `agent`. */
  caller: Channel;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The folder for Ledgerbar's own settings and state. */
  home: string;
  now: () => number;
  /** The app's live view. Other callers read the files afresh. */
  workspace?: Workspace;
  /** The agent session that is calling, where it is known. */
  session?: string;
  /** The calling agent's host is known to run our hooks. */
  hasHooks?: boolean;
  /** The front end's advice, for the results that word a refusal themselves. */
  advice?: Advice;
  /** How long a write may queue for its lock. */
  waitMs?: number;
}

export interface Operation<Schema extends z.ZodMiniObject = z.ZodMiniObject, Output = unknown> {
  /** One sentence, for command help and tool lists. */
  summary: string;
  input: Schema;
  callers: readonly Channel[];
  /** Imports what it needs when called, so that a command loads only its own code. */
  run(input: z.output<Schema>, context: Context): Promise<Output>;
}

export const ANYONE = ['panel', 'terminal', 'agent'] as const;
export const OWNER = ['panel', 'terminal'] as const;
export const PANEL = ['panel'] as const;

export function define<Schema extends z.ZodMiniObject, Output>(
  operation: Operation<Schema, Output>,
): Operation<Schema, Output> {
  return operation;
}

export function failureOf(error: unknown): Failure {
  const { code, details } = isRefusal(error) ? error : { code: 'error', details: undefined };
  return { ok: false, code, message: errorMessage(error), reason: reasonOf(error), details };
}

export type InputOf<O> = O extends Operation<infer Schema> ? z.input<Schema> : never;
export type OutputOf<O> = O extends Operation<z.ZodMiniObject, infer Output> ? Output : never;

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
