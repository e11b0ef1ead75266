import { refusal } from '../text/refusal';
import { assertOpen, earlierOf, type Item, notesOf, titleOf } from './item';
import type { ItemWriter } from './write';

/** Copies all the text of one item into another, each part under its own author, and only then drops the first. */
export function mergeItems(writer: ItemWriter, from: Item, into: Item): Item {
  if (from.id === into.id) throw refusal('parked.merge-into-itself');
  assertOpen(from);
  assertOpen(into);
  const wording = [
    { by: from.origin, at: from.createdAt, text: titleOf(from) },
    { by: from.bodyBy ?? from.origin, at: from.createdAt, text: from.body },
  ].filter(({ text }) => text);
  const replaced = earlierOf(from).map(({ title, body = '', at }) => ({
    by: from.origin,
    at,
    text: `(earlier wording) ${title ?? body}`,
  }));
  // Naming the source keeps an "approved" on one item from reading as an approval of the other.
  const copies = [...wording, ...replaced, ...notesOf(from)].map((note) => ({
    ...note,
    text: `From ${from.id}: ${note.text}`,
  }));
  // A merge that was interrupted has copied them already.
  const notes = copies.filter((copy) => !notesOf(into).some(({ text, at }) => text === copy.text && at === copy.at));
  const merged = writer.update(into, { notes, ownerDecided: true }, 'human');
  writer.update(from, { status: 'dropped', notes: [{ text: `merged into ${into.id}` }] }, 'human');
  return merged;
}
