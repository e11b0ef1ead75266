/** The entries that the page must replace or add, and the ids of those that it must forget. */
export interface ListPatch<Entry> {
  changed: Entry[];
  removed: string[];
}

/** Remembers what the page has been told of a list, so that it is sent only what it would show differently. */
export class ListFeed<Entry extends { id: string }> {
  #sent = new Map<string, string>();

  /** `shownOf` gives an entry without the changes that do not show. */
  constructor(private readonly shownOf: (entry: Entry) => unknown) {}

  /** What differs from the last call. Undefined if nothing does. */
  take(entries: Entry[]): ListPatch<Entry> | undefined {
    const before = this.#sent;
    const now = new Map(entries.map((entry) => [entry.id, JSON.stringify(this.shownOf(entry))]));
    this.#sent = now;
    const changed = entries.filter(({ id }) => before.get(id) !== now.get(id));
    const removed = [...before.keys()].filter((id) => !now.has(id));
    return changed.length + removed.length > 0 ? { changed, removed } : undefined;
  }
}
