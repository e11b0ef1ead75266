import type { Agent } from './roster';
import type { Repository } from './repository';
import type { TaskRow } from './types';

const STATE_ORDER: TaskRow['state'][] = ['doing', 'blocked', 'review'];

function isHeldBy({ holder, slug, state }: TaskRow, { id, started }: Agent): boolean {
  // The original plugin records no holder, and a command may name no session, but the hooks saw who took the task up.
  if (holder && !holder.isAnonymous) return holder.session === id;
  return state !== 'todo' && Object.hasOwn(started, slug);
}

/** Adds the task that a session is on and, once it has stopped, the question that it left on a task. */
export function withTask(agent: Agent, repository: Repository): Agent {
  const held = repository.rows
    .filter((row) => isHeldBy(row, agent))
    .sort(
      (a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state) || (b.since?.at ?? 0) - (a.since?.at ?? 0),
    );
  const questionOn = ({ root, slug }: TaskRow) =>
    repository.checkouts.find((checkout) => checkout.root === root)?.tasks.get(slug)?.question;
  const asked = agent.status === 'idle' ? held.find((row) => row.needsOwner && questionOn(row)) : undefined;
  const row = asked ?? held[0];
  if (!row) return agent;

  const { root, slug, label, since } = row;
  const onTask = { ...agent, task: { root, slug, label } };
  const question = asked && questionOn(asked);
  if (!question) return onTask;
  const { text, options } = question;
  const blockedTask = { root, slug };
  return {
    ...onTask,
    status: 'waiting',
    waiting: { reason: 'question', text, options, since: since?.at ?? agent.at, isDialog: false, blockedTask },
  };
}
