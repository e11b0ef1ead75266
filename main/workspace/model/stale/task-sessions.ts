import type { Session } from '../../../agents/sessions/session';
import type { TaskRow } from '../types';

/** Tells which session each of a repository's tasks is with, without a search for each of thousands of rows. */
export function sessionFinder(sessions: Session[], roots: string[]): (row: TaskRow) => Session | undefined {
  const byId = new Map(sessions.map((session) => [session.id, session]));
  const takings = sessions
    .filter(({ root }) => root !== undefined && roots.includes(root))
    .flatMap((session) => Object.entries(session.started).map(([slug, at]) => ({ slug, at, session })))
    .sort((a, b) => a.at - b.at);
  const lastTakers = new Map(takings.map(({ slug, session }) => [slug, session]));
  return ({ holder, slug, state }) => {
    if (state === 'todo') return undefined;
    // The original plugin records no holder, and a command may name no session, but the hooks saw who took the task up.
    return holder && !holder.isAnonymous ? byId.get(holder.session) : lastTakers.get(slug);
  };
}
