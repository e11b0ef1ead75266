import { isUtf8 } from 'node:buffer';
import { splitLines } from '../../text/lines';
import type { Query } from '../../text/query';
import { decode } from '../../fs/read';
import { noteFailure } from '../../text/refusal';
import { shorten } from '../../text/text';
import { parseFrontMatter } from '../../ledger/format/front-matter';
import { type LogEvent, parseEvent } from '../../ledger/format/log-event';
import { isFiller } from '../../ledger/format/sections';
import { type TaskFolder, taskPath } from '../../ledger/layout';
import type { Ledger } from '../../ledger/ledger';
import type { State } from '../../ledger/states';
import { forEachPaced } from '../../fs/pace';
import type { Message } from '../../text/message';

export interface Hit {
  kind: 'task' | 'closed' | 'source' | 'log' | 'parked' | 'memory';
  /** The checkout, its listed repository, and that one's name. */
  root: string;
  repo: string;
  name: string;
  /** A task's slug, a source's path, a log entry's ref, a parked item's id or a memory file's name. */
  id: string;
  label: string;
  state?: State;
  /** For a closed task. */
  outcome?: 'completed' | 'dropped';
  /** For an item of a source: its id there. */
  item?: string;
  line?: number;
  /** For a log entry: its place among all entries, from 1. */
  position?: number;
  excerpt: string;
  /** For a log entry: what it records, and an excerpt of the words in it, where it is those that match. */
  event?: { kind: LogEvent['kind']; excerpt?: string };
}

/** A hit before its repository is named, which takes the whole list. */
export type Match = Omit<Hit, 'name'>;

export interface Searched {
  ledger: Ledger;
  repo: string;
  /** Whether the task of this slug lives in this ledger, and is not just an old copy. */
  holds: (slug: string) => boolean;
}

function matchTask({ ledger, holds }: Searched, slug: string, folder: TaskFolder, query: Query) {
  if (!holds(slug)) return undefined;
  const path = taskPath(slug, folder);
  const bytes = ledger.bytes(path);
  if (!bytes) return undefined;
  // The pattern rules out only a file in UTF-8. Any other goes on to be decoded, which names it as unreadable.
  if (isUtf8(bytes) && !query.bytePattern.test(`${slug} ${bytes.toString('latin1')}`)) return undefined;
  const source = decode(bytes, ledger.shown(path));
  const lines = splitLines(source);
  const archive = folder === 'archived' ? ledger.archiveFrom(slug, source) : undefined;
  const { label, state } = archive ?? ledger.headFrom(slug, lines);
  const outcome: Hit['outcome'] = archive && (archive.completed ? 'completed' : 'dropped');
  // Keys, headings and placeholders are in every task, so they tell none apart.
  const start = (parseFrontMatter(lines)?.closingLine ?? -1) + 1;
  const content = lines.map((text, index) => (index < start || text.startsWith('## ') || isFiller(text) ? '' : text));
  if (!query.matches([slug, label, ...content].join('\n'))) return undefined;
  const isInLabel = query.matches(`${slug} ${label}`);
  const index = isInLabel ? -1 : content.findIndex((text) => query.indexIn(text) >= 0);
  const excerpt = query.excerpt(content[index]?.replace(/^\s*[-*#]+\s+(\[.\]\s+)?/, '') ?? '');
  return { label: shorten(label, 300), state, outcome, line: index < 0 ? undefined : index + 1, excerpt };
}

function matchEvent(entryText: string, query: Query): Hit['event'] {
  const event = parseEvent(entryText);
  const words = 'text' in event ? event.text : '';
  return { kind: event.kind, excerpt: query.matches(words) ? query.excerpt(words) : undefined };
}

/**
 * Open tasks, then closed ones, then the log from its end. It stops one hit past `limit`. What cannot be read is named
 * in `unreadable`, and hides nothing else.
 */
export async function searchLedgers(
  searched: Searched[],
  query: Query,
  limit: number,
  unreadable: Message[],
): Promise<Match[]> {
  const hits = new Map<string, Match>();
  const attempt = <T>(read: () => T) => noteFailure(unreadable, read);
  const isFull = () => hits.size > limit;
  // A worktree repeats most of its main checkout's log.
  const add = ({ ledger: { root }, repo }: Searched, hit: Omit<Match, 'root' | 'repo'>) => {
    const key = [repo, hit.kind, hit.id, hit.label].join('\n');
    if (!hits.has(key)) hits.set(key, { ...hit, root, repo });
  };
  for (const [folder, kind] of [
    ['tasks', 'task'],
    ['archived', 'closed'],
  ] as const) {
    for (const place of searched) {
      await forEachPaced(isFull() ? [] : (attempt(() => place.ledger.slugs(folder)) ?? []), (id) => {
        const match = isFull() ? undefined : attempt(() => matchTask(place, id, folder, query));
        if (match) add(place, { kind, id, ...match });
      });
    }
  }
  await forEachPaced(searched, (place) => {
    const log = isFull() ? undefined : attempt(() => place.ledger.log());
    if (!log) return;
    for (const entry of log.matching(query.bytePattern)) {
      const { time, text, position } = entry;
      if (query.matches(text)) {
        const id = log.exactRef(entry);
        add(place, {
          kind: 'log',
          id,
          position,
          label: time,
          excerpt: query.excerpt(text),
          event: matchEvent(text, query),
        });
      }
      if (isFull()) break;
    }
  });
  return [...hits.values()];
}
