import { DAY_MS } from '../ledger/format/dates';
import { cleanTitle, isOpen, type Item, notesOf } from './item';
import { sameProjectAs } from './project';
import { closeMatchFor, titleKey } from './similar';
import type { ItemWriter, NewItem } from './write';

const STAYS_CLOSED_MS = 30 * DAY_MS;

export async function itemsOfProject({ store }: Pick<ItemWriter, 'store'>, project: string): Promise<Item[]> {
  await store.read();
  const isSame = sameProjectAs(project);
  return store.items.filter((item) => isSame(item.project));
}

/** Adds an item unless one of `known` is the same. What a person typed matches only by its exact title. */
export function capture(writer: ItemWriter, known: Item[], wanted: NewItem): { item: Item; isNew: boolean } {
  const { title, body, source, origin } = wanted;
  const key = titleKey(title);
  const isClose = origin === 'human' ? () => false : closeMatchFor(title);
  const among = (items: Item[]) =>
    items.find((item) => titleKey(item.title) === key) ?? items.find((item) => isClose(item.title));
  const isRecent = (item: Item) => writer.now - Date.parse(item.updatedAt) < STAYS_CLOSED_MS;
  const same = among(known.filter(isOpen)) ?? (source === 'scan' ? among(known.filter(isRecent)) : undefined);
  if (!same) return { item: writer.create(wanted), isNew: true };

  const reworded = titleKey(same.title) === key ? '' : ` as "${cleanTitle(title)}"`;
  const text = `Captured again (${source ?? ''})${reworded}${body ? `: ${body}` : ''}`;
  const isWorthNoting = (source === 'tool' || source === 'manual') && notesOf(same).at(-1)?.text !== text;
  return { item: isWorthNoting ? writer.update(same, { note: { by: origin, text } }) : same, isNew: false };
}
