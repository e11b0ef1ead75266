import type { HostTask, Session } from '../sessions/session';
import { capture, itemsOfProject } from './capture';
import { isOpen, type Item, type Status } from './item';
import { likenessTo, titleKey } from './similar';
import type { ItemWriter } from './write';

const statusOf = ({ status }: HostTask): Status =>
  status === 'completed' ? 'done' : status === 'in_progress' ? status : 'open';

/** Gives each entry its item: by id, then by title, and last a mirror whose entry seems only to have been reworded. */
function pair(tasks: HostTask[], mirrors: Item[], others: Item[]): Map<HostTask, Item> {
  const pairs = new Map<HostTask, Item>();
  const taken = new Set<Item>();
  const sameTitle = (task: HostTask) => (item: Item) => titleKey(item.title) === titleKey(task.title);
  const rounds: [Item[], (task: HostTask) => (item: Item) => boolean][] = [
    [mirrors, (task) => (item) => task.id !== undefined && item.hostTaskId === task.id],
    [mirrors.filter(isOpen), sameTitle],
    [mirrors, sameTitle],
    [others.filter(isOpen), sameTitle],
    [
      mirrors.filter((item) => isOpen(item) && !item.hostTaskId),
      (task) => (item) => likenessTo(task.title, 1)(item.title) > 0.5,
    ],
  ];
  for (const [items, fits] of rounds) {
    for (const task of tasks.filter((each) => !pairs.has(each))) {
      const item = items.filter(fits(task)).find((each) => !taken.has(each));
      if (item) pairs.set(task, item);
      if (item) taken.add(item);
    }
  }
  return pairs;
}

/** Makes the parked items agree with a session's whole task list. Running it again changes nothing. */
export async function mirrorTasks(
  writer: ItemWriter,
  { id: sessionId, cwd: project, hostTasks }: Session,
): Promise<void> {
  const items = await itemsOfProject(writer, project);
  const isMirror = (item: Item) => item.source === 'todowrite' && item.sessionId === sessionId;
  const [mirrors, others] = [items.filter(isMirror), items.filter((item) => !isMirror(item))];
  const tasks = [...new Map(hostTasks.map((task) => [titleKey(task.title), task])).values()].filter(({ title }) =>
    title.trim(),
  );
  const pairs = pair(tasks, mirrors, others);

  for (const task of tasks) {
    const [item, status] = [pairs.get(task), statusOf(task)];
    const title = item && !isMirror(item) ? item.title : task.title;
    if (!item) {
      if (status === 'done') continue;
      capture(writer, others, {
        title,
        status,
        project,
        sessionId,
        kind: 'todo',
        origin: 'agent',
        source: 'todowrite',
        hostTaskId: task.id,
      });
    } else if (isOpen(item) && (item.status !== status || titleKey(item.title) !== titleKey(title))) {
      writer.update(item, { status, title });
    }
  }
  const kept = new Set(pairs.values());
  for (const item of mirrors.filter((each) => isOpen(each) && !kept.has(each))) {
    writer.update(item, { status: 'dropped', note: { by: 'agent', text: "removed from the session's task list" } });
  }
}
