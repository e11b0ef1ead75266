import type { State } from '../states';

/** The agent session that took a task up. It is on record through review, whether or not the session still lives. */
export interface Holder {
  session: string;
  /** A host's id, or the name that an MCP client gave for itself. */
  host: string | undefined;
}

/** The original plugin leaves the keys behind when it moves a task back to `todo`, where nobody holds it. */
export function holderIn(state: State | undefined, session = '', host = ''): Holder | undefined {
  return session && state !== 'todo' ? { session, host: host || undefined } : undefined;
}

/** Stands for the host of an agent that runs commands and names none. */
export const UNKNOWN_HOST = 'shell';

/** Starts the id of a session that is known only by the program that ran a command. */
export const ANONYMOUS = 'shell-';

export const isAnonymous = (sessionId: string): boolean => sessionId.startsWith(ANONYMOUS);

export const holderKeys = (holder: Holder | undefined) => ({ holder: holder?.session, holder_host: holder?.host });

/** Those of some open tasks that a session holds: in `doing`, `blocked` or `review`. */
export function tasksHeldBy<Held extends { holder: Holder | undefined }>(tasks: Held[], sessionId: string): Held[] {
  return tasks.filter(({ holder }) => holder?.session === sessionId);
}
