import { cleanTitle, type Item, notesOf, sessionOf } from './item';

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
  const { id, kind, origin, status, project, createdAt, updatedAt } = item;
  const fields = Object.entries({ id, kind, origin, status, project, session: sessionOf(item), createdAt, updatedAt });
  const notes = notesOf(item).map(({ by, text, at }) => `- ${by} (${at}): ${text}`);
  return [item.title, ...fields.map(([name, value]) => `${name}: ${value}`), item.body, ...notes]
    .filter(Boolean)
    .join('\n');
}
