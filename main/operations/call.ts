import type * as z from 'zod/mini';
import { Refusal } from '../text/refusal';
import { runHandler } from './areas';
import { type Context, failureOf, type Operation, type Reply } from './define';

const PLACES: Partial<Record<Context['caller'], string>> = { panel: 'in the panel', terminal: 'at a terminal' };

async function explainInput(schema: z.ZodMiniObject, input: unknown): Promise<string> {
  const { default: english } = await import('zod/v4/locales/en.js');
  const { localeError } = english();
  const { error } = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? 'is required' : localeError(issue)),
  });
  const issues = error?.issues.slice(0, 5) ?? [];
  return issues.map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message)).join('; ');
}

/** The one way in for every front end: checks the caller, parses the input, and never throws. */
export async function call<Schema extends z.ZodMiniObject, Output>(
  operation: Operation<Schema, Output>,
  input: unknown,
  context: Context,
): Promise<Reply<Output>> {
  try {
    if (!operation.callers.includes(context.caller)) {
      const place = operation.callers.flatMap((caller) => PLACES[caller] ?? []).join(' or ');
      const cause = context.session === undefined ? '' : ' This call comes from an agent’s session.';
      throw new Refusal('forbidden', `Only the owner can do that, ${place}.${cause}`);
    }
    const parsed = operation.input.safeParse(input);
    if (!parsed.success) throw new Refusal('invalid', await explainInput(operation.input, input));
    return { ok: true, value: await runHandler(operation, parsed.data, context) };
  } catch (error) {
    return failureOf(error);
  }
}
