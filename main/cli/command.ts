import type * as z from 'zod/mini';
import { call } from '../operations/call';
import { type Context, failureOf, type Operation, type Reply } from '../operations/define';
import { refusal } from '../text/refusal';
import { commandAdvice } from './advice';

export type Input = Record<string, unknown>;

export interface Command<Output = unknown> {
  operation: Operation<z.ZodMiniObject, Output>;
  /** The fields that are given as words, in order. A last one ending in `...` takes all remaining words. */
  words?: string[];
  examples: string[];
  /** Fields that the command fills in itself. */
  hidden?: string[];
  /** It asks before acting, unless given `--yes`. */
  asks?: boolean;
  /** Moves what was typed to other fields, before standard input is read. */
  arrange?(input: Input): Input;
  /** For a command that talks to the person, or reads a file, before it calls an operation. */
  run?(input: Input, context: Context, isAgreed: boolean): Promise<Reply<Output>>;
  /** Without it, the result's `message` is printed. */
  print?(value: Output, context: Context): string | string[];
  /** For a result that holds more than `--json` promises. */
  json?(value: Output): unknown;
  /** At a terminal, what it prints goes through a pager. */
  isPaged?: boolean;
  isFailure?(value: Output): boolean;
}

export function command<Output>(
  operation: Command<Output>['operation'],
  rest: Omit<Command<Output>, 'operation'>,
): Command {
  return { operation, ...rest };
}

export function perform(chosen: Command, input: Input, context: Context, isAgreed: boolean): Promise<Reply<unknown>> {
  const advised = { ...context, advice: commandAdvice };
  return chosen.run ? chosen.run(input, advised, isAgreed) : call(chosen.operation, input, advised);
}

export const declined = () => failureOf(refusal('declined'));
