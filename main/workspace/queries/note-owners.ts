import { dayOf } from '../../ledger/format/dates';
import type { LogEntry } from '../../ledger/format/log';
import { parseEvent } from '../../ledger/format/log-event';
import { parseBody } from '../../ledger/format/task-body';
import { taskPath } from '../../ledger/layout';
import type { Ledger } from '../../ledger/ledger';
import { isSlug } from '../../ledger/slug';
import { unlessRefused } from '../../text/refusal';

function progressOf(ledger: Ledger, slug: string) {
  const lines = unlessRefused(() => ledger.lines(taskPath(slug)) ?? ledger.lines(taskPath(slug, 'archived')));
  return parseBody(lines ?? []).progress.map(({ day, text }) => ({ slug, day, text }));
}

/**
 * The original plugin and 0.1.0 log a note without its task. It belongs to the one task that has the same words in its
 * Progress on that day. Only the tasks that `nearby` entries name are read, and only once such a note is met.
 */
export function noteOwners(ledger: Ledger | undefined, nearby: () => LogEntry[]) {
  let notes: ReturnType<typeof progressOf> | undefined;
  function readNotes(from: Ledger) {
    const named = nearby().flatMap(({ text }) => {
      const event = parseEvent(text);
      return 'slug' in event && event.slug && isSlug(event.slug) ? event.slug : [];
    });
    return [...new Set(named)].flatMap((slug) => progressOf(from, slug));
  }
  return (text: string, at: number): string | undefined => {
    notes ??= ledger ? readNotes(ledger) : [];
    const owners = new Set(
      notes.filter((note) => note.text === text && note.day === dayOf(at)).map(({ slug }) => slug),
    );
    return owners.size === 1 ? [...owners][0] : undefined;
  };
}
