import type * as z from 'zod/mini';
import { type Message, message } from '../text/message';
import { type Refusal, refusal } from '../text/refusal';
import { runHandler } from './areas';
import { type Context, failureOf, type Operation, type Reply } from './define';
import { parseInput } from './parse-input';

function ownersPlace({ callers }: Operation): Message | undefined {
  const inPanel = callers.includes('panel');
  if (callers.includes('terminal')) return message(inPanel ? 'input.in-panel-or-terminal' : 'input.at-terminal');
  return inPanel ? message('input.in-panel') : undefined;
}

function wrongCaller(operation: Operation, { session }: Context): Refusal {
  const place = ownersPlace(operation);
  if (!place) return refusal('input.agents-only');
  return refusal(session === undefined ? 'input.owner-only' : 'input.owner-only-in-session', { place });
}

/** The one way in for every front end: checks the caller, parses the input, and never throws. */
export async function call<Schema extends z.ZodMiniObject, Output>(
  operation: Operation<Schema, Output>,
  input: unknown,
  context: Context,
): Promise<Reply<Output>> {
  try {
    if (!operation.callers.includes(context.caller)) throw wrongCaller(operation, context);
    return { ok: true, value: await runHandler(operation, parseInput(operation.input, input), context) };
  } catch (error) {
    return failureOf(error);
  }
}
