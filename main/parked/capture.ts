import { DAY_MS } from '../text/format';
import { isClosedByAgent, isTurnedDown } from './authority';
import { earlierOf, isOpen, type Item, notesOf, titleOf } from './item';
import { sameProjectAs } from './project';
import { similarTo, titleKey } from './similar';
import type { ItemWriter, NewItem } from './write';

const STAYS_CLOSED_MS = 30 * DAY_MS;

export async function itemsOfProject({ store }: Pick<ItemWriter, 'store'>, project: string): Promise<Item[]> {
  await store.read();
  const isSame = sameProjectAs(project);
  const { items } = store;
  const projects = new Set([...new Set(items.map((item) => item.project))].filter(isSame));
  return items.filter((item) => projects.has(item.project));
}

/**
 * The item of this title on which an agent must not get round the owner: one they turned down, or a proposal that they
 * have not decided on, even if the agent has since renamed or closed it.
 */
export function reservedFor(known: Item[], title: string): Item | undefined {
  const key = titleKey(title);
  const isNamed = (item: Item) => titleKey(titleOf(item)) === key;
  const wasNamed = (item: Item) => earlierOf(item).some((earlier) => titleKey(earlier.title ?? '') === key);
  const isUndecided = (item: Item) => item.kind === 'proposal' && (isOpen(item) || isClosedByAgent(item));
  return (
    known.filter(isTurnedDown).find(isNamed) ??
    known.filter(isUndecided).find((item) => isNamed(item) || wasNamed(item))
  );
}

/** Keeps what a repeated capture adds to an item as a note. */
function captureAgain(writer: ItemWriter, item: Item, { title, body = '', source = '', origin }: NewItem): Item {
  const notes = notesOf(item).map(({ text }) => text);
  const reworded = titleOf(item) === title ? '' : ` as "${title}"`;
  const text = `Captured again (${source})${reworded}${body ? `: ${body}` : ''}`;
  // The scan and a host's list repeat themselves every turn, so only new words from them are worth a note.
  const isAutomatic = source === 'scan' || source === 'todowrite';
  const isKnown = isAutomatic ? [item.body, ...notes].some((each) => each.includes(body)) : notes.at(-1) === text;
  if (isKnown) return item;
  return writer.update(item, { notes: [{ text }], ...(origin === 'human' && { ownerDecided: true }) }, origin);
}

/** Adds an item unless one of `known` has the same title. A merely similar one is recorded, for the owner to merge. */
export function capture(writer: ItemWriter, known: Item[], wanted: NewItem): { item: Item; isNew: boolean } {
  const key = titleKey(wanted.title);
  const namesakes = known.filter((item) => titleKey(titleOf(item)) === key);
  const reserved = wanted.origin === 'agent' ? reservedFor(known, wanted.title) : undefined;
  const isRecent = (item: Item) => writer.now - Date.parse(item.updatedAt) < STAYS_CLOSED_MS;
  const same =
    namesakes.find(isOpen) ??
    (reserved && isTurnedDown(reserved) ? reserved : undefined) ??
    (wanted.source === 'scan' ? namesakes.find(isRecent) : undefined);
  if (same) return { item: captureAgain(writer, same, wanted), isNew: false };

  const isSimilar = similarTo(wanted.title);
  const similar = known.find((item) => isOpen(item) && isSimilar(item.title));
  const kind = reserved ? 'proposal' : wanted.kind;
  return { item: writer.create({ ...wanted, kind, similarTo: similar?.id }), isNew: true };
}
