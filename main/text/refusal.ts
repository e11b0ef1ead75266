import { codeOf, type Given, type Message, message, type MessageId, wordMessage } from './message';

/** An expected failure. Its `message` is its reason in English. */
export class Refusal extends Error {
  readonly code: string;
  readonly reason: Message;
  /** Facts that let a program act on it. */
  readonly details: Record<string, unknown> | undefined;

  constructor(reason: Message, details?: Record<string, unknown>) {
    super(wordMessage(reason));
    this.code = codeOf(reason);
    this.reason = reason;
    this.details = details;
  }
}

export function refusal<Id extends MessageId>(id: Id, ...params: Given<Id>): Refusal {
  return new Refusal(message(id, ...params));
}

/** Why something failed, whether or not that was foreseen. */
export function reasonOf(error: unknown): Message {
  return isRefusal(error) ? error.reason : message('unexpected', { detail: errorMessage(error) });
}

export const isRefusal = (error: unknown): error is Refusal => error instanceof Refusal;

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
    if (isRefusal(error)) return undefined;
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
