import type { State } from '../states';
import { type FrontMatter, textOf } from './front-matter';

/** The agent session that took a task up. It is on record through review, whether or not the session still lives. */
export interface Holder {
  session: string;
  /** A host's id, or the name that an MCP client gave for itself. */
  host: string | undefined;
}

/** The original plugin leaves the keys behind when it moves a task back to `todo`, where nobody holds it. */
export function parseHolder(front: FrontMatter | undefined, state: State | undefined): Holder | undefined {
  const session = textOf(front, 'holder');
  return session && state !== 'todo' ? { session, host: textOf(front, 'holder_host') } : undefined;
}

export const holderKeys = (holder: Holder | undefined) => ({ holder: holder?.session, holder_host: holder?.host });

/** Those of some open tasks that a session holds: in `doing`, `blocked` or `review`. */
export function tasksHeldBy<Held extends { holder: Holder | undefined }>(tasks: Held[], sessionId: string): Held[] {
  return tasks.filter(({ holder }) => holder?.session === sessionId);
}
