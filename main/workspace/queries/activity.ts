import { shorten } from '../../text/text';
import { isTurnLine, type LogEntry } from '../../ledger/format/log';
import { type LogEvent, parseEvent } from '../../ledger/format/log-event';
import { repositoryRoot } from '../../git/checkout';
import { ledgerIn } from '../../ledger/locate';
import { sharedLedgerIn } from '../../ledger/shared';
import { isSlug } from '../../ledger/slug';
import { unlessRefused } from '../../text/refusal';
import { forEachPaced } from '../../fs/pace';
import type { Repository } from '../model/repository';

const PAGE_ENTRIES = 100;
const NEWS_ENTRIES = 500;
const NEWS_TAIL_BYTES = 256 * 1024;

/** A log entry with what it means, where an operation wrote it. */
export interface Activity {
  root: string;
  repo: string;
  ref: string;
  position: number;
  at: number;
  kind: Exclude<LogEvent['kind'], 'followed' | 'described'> | 'relayed';
  slug?: string;
  label?: string;
  state?: string;
  text: string;
  /** For the kinds that the panel words from their fields. */
  event?: LogEvent;
}

function kindOf(event: LogEvent): Activity['kind'] {
  if (event.kind === 'feedback' && event.via === 'agent') return 'relayed';
  if (event.kind === 'followed') return 'moved';
  return event.kind === 'described' ? 'edited' : event.kind;
}

/** The checkout that a log belongs to. */
interface Source {
  root: string;
  repo: string;
  taskOf: (slug: string) => { label: string } | undefined;
}

function explain({ ref, position, at, text: entryText }: LogEntry, { root, repo, taskOf }: Source): Activity {
  const event = parseEvent(entryText);
  const slug = 'slug' in event ? event.slug : undefined;
  const label = slug && taskOf(slug)?.label;
  const state = 'state' in event ? event.state : undefined;
  // An added task's text is its label.
  const text = 'text' in event && event.kind !== 'added' ? shorten(event.text, 1000) : '';
  const details = ['turn', 'interrupted', 'edited'].includes(event.kind) ? { event } : {};
  return { root, repo, ref, position, at, kind: kindOf(event), slug, label, state, text, ...details };
}

/** One page of a checkout's log, newest first. `before` is a position, so that new entries move no page. */
export function activityPage(root: string, before: number | undefined) {
  // A bare repository, or a main checkout on a branch without the ledger, has no log of its own.
  const ledger = ledgerIn(root) ?? sharedLedgerIn(root);
  const taskOf = (slug: string) => (isSlug(slug) ? (ledger?.head(slug) ?? ledger?.archive(slug)) : undefined);
  const source = { root, repo: repositoryRoot(root), taskOf };
  const log = ledger?.log();
  const end = Math.min(before === undefined ? Infinity : before - 1, log?.total ?? 0);
  const entries = log?.slice(Math.max(0, end - PAGE_ENTRIES), end) ?? [];
  return {
    checkpoint: unlessRefused(() => ledger?.checkpoint()),
    entries: entries.reverse().map((entry) => explain(entry, source)),
    total: log?.total ?? 0,
  };
}

/** What happened in every repository after a time, newest first. */
export async function activitySince(repositories: Repository[], since: number) {
  const found = new Map<string, Activity & { name: string }>();
  await forEachPaced(repositories, ({ root, name, checkouts }) => {
    for (const checkout of checkouts) {
      const { reading } = checkout;
      if (!reading || (reading.history.lastWriteAt ?? 0) <= since) continue;
      const taskOf = (slug: string) => checkout.tasks.get(slug) ?? reading.archive(slug);
      const entries = reading.open().log(NEWS_TAIL_BYTES).slice(-NEWS_ENTRIES);
      for (const entry of entries.filter((each) => each.at > since && !isTurnLine(each)).reverse()) {
        // Worktrees repeat the entries that they were branched with.
        const key = [root, entry.at, entry.id, entry.text].join('\n');
        if (!found.has(key)) found.set(key, { ...explain(entry, { root: checkout.root, repo: root, taskOf }), name });
      }
    }
  });
  const entries = [...found.values()].sort((a, b) => b.at - a.at);
  return { entries: entries.slice(0, NEWS_ENTRIES), hasMore: entries.length > NEWS_ENTRIES };
}
