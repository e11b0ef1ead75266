import { DAY_MS } from '../text/format';
import { isClosedByAgent, isOwners, isTurnedDown } from './authority';
import { capture, itemsOfProject } from './capture';
import { isOpen, type Item, type Status, titleOf } from './item';
import type { ListedTask } from './listed-task';
import { titleKey } from './similar';
import type { ItemWriter } from './write';

const statusOf = ({ status }: ListedTask): Status =>
  status === 'completed' ? 'done' : status === 'in_progress' ? status : 'open';

/** A host's list steers only an agent's own work: nothing that the owner wrote, decided on or has yet to decide on. */
const followsList = (item: Item) => !isOwners(item) && item.kind !== 'proposal';

/** Gives each entry its item: by id, then by title. A title that is only similar may be other work. */
function pair(tasks: ListedTask[], mirrors: Item[], others: Item[]): Map<ListedTask, Item> {
  const pairs = new Map<ListedTask, Item>();
  const taken = new Set<Item>();
  const sameTitle = (task: ListedTask) => (item: Item) => titleKey(titleOf(item)) === titleKey(task.title);
  const rounds: [Item[], (task: ListedTask) => (item: Item) => boolean][] = [
    [mirrors, (task) => (item) => task.id !== undefined && item.hostTaskId === task.id],
    [mirrors.filter(isOpen), sameTitle],
    [mirrors, sameTitle],
    [others.filter(isOpen), sameTitle],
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
  { sessionId, project, listed }: { sessionId: string; project: string; listed: ListedTask[] },
): Promise<void> {
  const items = await itemsOfProject(writer, project);
  const isMirror = (item: Item) => item.source === 'todowrite' && item.sessionId === sessionId;
  const mirrors = items.filter((item) => isMirror(item) && followsList(item));
  const others = items.filter((item) => !isMirror(item) && followsList(item));
  const isJustClosedByOwner = (item: Item) =>
    !isClosedByAgent(item) && writer.now - Date.parse(item.updatedAt) < DAY_MS;
  const holdsTitle = (item: Item) => isOpen(item) || isMirror(item) || isTurnedDown(item) || isJustClosedByOwner(item);
  // A step that repeats such an item neither changes it nor becomes a second one.
  const heldTitles = new Set(
    items.filter((item) => !followsList(item) && holdsTitle(item)).map((item) => titleKey(titleOf(item))),
  );
  const tasks = [...new Map(listed.map((task) => [titleKey(task.title), task])).values()].filter(
    ({ title }) => title.trim() && !heldTitles.has(titleKey(title)),
  );
  const pairs = pair(tasks, mirrors, others);
  const known = items.filter((item) => !isMirror(item));

  for (const task of tasks) {
    const item = pairs.get(task);
    const status = statusOf(task);
    const title = item && !isMirror(item) ? titleOf(item) : task.title.trim();
    if (!item) {
      if (status === 'done') continue;
      capture(writer, known, {
        title,
        status,
        project,
        sessionId,
        kind: 'todo',
        origin: 'agent',
        source: 'todowrite',
        hostTaskId: task.id,
      });
    } else if (isOpen(item) && (item.status !== status || titleKey(titleOf(item)) !== titleKey(title))) {
      writer.update(item, { status, title }, 'agent');
    }
  }
  const kept = new Set(pairs.values());
  for (const item of mirrors.filter((each) => isOpen(each) && !kept.has(each))) {
    writer.update(item, { status: 'dropped', notes: [{ text: "removed from the session's task list" }] }, 'agent');
  }
}
