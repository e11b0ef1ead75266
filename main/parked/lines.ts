import { cleanTitle, earlierOf, type Item, notesOf, sessionOf, titleOf } from './item';

const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

/** Marks every line after the first, so that no text can pass for a note or a field of its own. */
const continued = (text: string) => text.replace(LINE_BREAK, '\n  > ');
const field = (name: string, text: string | undefined) => (text ? [`${name}: ${continued(text)}`] : []);

export const noteLines = (item: Item): string[] => notesOf(item).flatMap(({ by, text }) => field(`- ${by}`, text));

export function itemLines({
  items,
  isAll,
  unreadable,
}: {
  items: Item[];
  isAll: boolean;
  unreadable: string[];
}): string[] {
  const lines = items.map((item) => {
    const { id, kind, origin, status, title, project } = item;
    return [`- [${id}] (${kind}, ${origin}, ${status}) ${cleanTitle(title)}`, sessionOf(item), isAll && project]
      .filter(Boolean)
      .join(' · ');
  });
  return [...(lines.length > 0 ? lines : ['(none)']), ...unreadable.map((fault) => `Not loaded: ${fault}`)];
}

export function itemText(item: Item): string {
  const { id, kind, origin, status, project, createdAt, updatedAt, body } = item;
  const session = sessionOf(item);
  const fields = { title: titleOf(item), id, kind, origin, status, project, session, createdAt, updatedAt, body };
  return [
    ...Object.entries(fields).flatMap(([name, text]) => field(name, text)),
    ...notesOf(item).flatMap(({ by, text, at }) => field(`- ${by} (${at})`, text)),
  ].join('\n');
}

export const earlierLines = (item: Item): string[] =>
  earlierOf(item).flatMap(({ title, body, at }) => [
    ...field(`title until ${at}`, title),
    ...field(`body until ${at}`, body),
  ]);

export function handOffPrompt(item: Item): string {
  return [
    `Work on the parked item ${item.id} (${item.kind}, written by the ${item.origin}) of ${continued(item.project)}:`,
    ...field('title', titleOf(item)),
    ...field('body', item.body),
    ...noteLines(item),
    'When it is finished, call update_item with the status "done".',
  ].join('\n');
}
