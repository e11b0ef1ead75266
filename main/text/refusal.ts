import { codeOf, type Given, type Message, message, type MessageId, wordMessage } from './message';
import type { RefusalCode } from './messages/entry';

/** An expected failure. Its `message` is its reason in English. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- a store's own refusals name their own codes
export class Refusal<Code extends string = RefusalCode> extends Error {
  readonly code: string;
  readonly reason: Message;
  /** Facts that let a program act on it. */
  readonly details: Record<string, unknown> | undefined;

  constructor(reason: Message, details?: Record<string, unknown>);
  /** For a refusal that is not in the catalogue yet. */
  constructor(code: NoInfer<Code>, text: string, details?: Record<string, unknown>);
  constructor(reason: Message | string, second?: string | Record<string, unknown>, details?: Record<string, unknown>) {
    const told = typeof reason === 'string' ? message('unexpected', { detail: second as string }) : reason;
    super(wordMessage(told));
    this.code = typeof reason === 'string' ? reason : codeOf(told);
    this.reason = told;
    this.details = typeof second === 'object' ? second : details;
  }
}

export function refusal<Id extends MessageId>(id: Id, ...params: Given<Id>): Refusal {
  return new Refusal(message(id, ...params));
}

/** Why something failed, whether or not that was foreseen. */
export function reasonOf(error: unknown): Message {
  return isRefusal(error) ? error.reason : message('unexpected', { detail: errorMessage(error) });
}

export const isRefusal = (error: unknown): error is Refusal<string> => error instanceof Refusal;

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a step whose failure must not cost the others. */
export function unlessFailed<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/** The same for expected failures only. Anything but a refusal is thrown on. */
export function unlessRefused<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** For a step whose failure must not cost the others but must be reported: its reason joins `failures`. */
export function noteFailure<T>(failures: Message[], step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    failures.push(reasonOf(error));
    return undefined;
  }
}
