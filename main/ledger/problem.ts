import { causeOf } from '../fs/errors';
import { type Message, message, wordMessage } from '../text/message';
import { isRefusal } from '../text/refusal';

/** Something wrong with one line of a file. */
export interface Fault {
  /** What scripts see. */
  kind: string;
  /** 1-based. */
  line: number;
  /** Follows the file's name: "tasks.md:7 lists x twice". */
  reason: Message;
  /** The reason in English, for scripts. */
  message: string;
}

/** Something wrong with a ledger's files. */
export interface Problem extends Fault {
  /** From the ledger folder. */
  file: string;
  slug?: string;
}

export function faultAt(line: number, kind: string, reason: Message): Fault {
  return { kind, line, reason, message: wordMessage(reason) };
}

export const conflictAt = (line: number): Fault => faultAt(line, 'conflict', message('problem.conflict'));

/** What stops a file from being read. Anything but a refusal is thrown on. */
export function unreadableFault(error: unknown): Fault {
  if (!isRefusal(error)) throw error;
  return faultAt(1, 'unreadable', causeOf(error));
}

/** A problem with its place, from the root. `folder` is the ledger folder's name. */
export function locateProblem(folder: string, { file, line, reason }: Problem): Message {
  return message('problem.at', { file: `${folder}/${file}`, line, cause: reason });
}

export const describeProblem = ({ name }: { name: string }, problem: Problem): string =>
  wordMessage(locateProblem(name, problem));
