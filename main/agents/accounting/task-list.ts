import { mirrorTasks } from '../../parked/mirror';
import { ParkedStore } from '../../parked/store';
import { changeItems } from '../../parked/write';
import { Journal } from '../sessions/journal';
import { type ActiveSession, withoutWaiting } from '../active-session';
import type { TaskListChange } from '../events';

/** When the store is busy, the journal keeps the list, and the end of the turn tries again. */
export async function mirrorTaskList({ journal, runtime }: ActiveSession): Promise<void> {
  journal.save();
  const mirrored = await changeItems(new ParkedStore(runtime.env), withoutWaiting(runtime), async (writer) => {
    // Events are answered side by side, so another may have added to the list since this one read it.
    const { session } = new Journal(runtime.home, journal.session.id, runtime.now);
    await mirrorTasks(writer, { sessionId: session.id, project: runtime.cwd, listed: session.hostTasks });
    return JSON.stringify(session.hostTasks);
  }).catch(() => undefined);
  const { hostTasks } = new Journal(runtime.home, journal.session.id, runtime.now).session;
  if (mirrored === JSON.stringify(hostTasks)) journal.set({ isMirrored: true });
}

export async function followTaskList(active: ActiveSession, change: TaskListChange): Promise<void> {
  if (change.kind === 'task-list') active.journal.set({ hostTasks: change.tasks, isMirrored: false });
  else active.journal.record({ kind: 'task', task: change.task });
  await mirrorTaskList(active);
}
