import { shorten } from '../../text/text';
import type { LogEntry } from '../../ledger/format/log';
import { type LogEvent, parseEvent } from '../../ledger/format/log-event';
import { repositoryRoot } from '../../git/checkout';
import { ledgerIn } from '../../ledger/locate';
import { sharedLedgerIn } from '../../ledger/shared';
import { isSlug } from '../../ledger/slug';
import { unlessRefused } from '../../text/refusal';
import { noteOwners } from './note-owners';

const PAGE_ENTRIES = 100;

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
  /** The task of a note that names none. */
  ownerOf: (text: string, at: number) => string | undefined;
}

function explain({ ref, position, at, text: entryText }: LogEntry, { root, repo, taskOf, ownerOf }: Source): Activity {
  const event = parseEvent(entryText);
  const named = 'slug' in event ? event.slug : undefined;
  const slug = named ?? (event.kind === 'note' ? ownerOf(event.text, at) : undefined);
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
  const log = ledger?.log();
  const end = Math.min(before === undefined ? Infinity : before - 1, log?.total ?? 0);
  const entries = log?.slice(Math.max(0, end - PAGE_ENTRIES), end) ?? [];
  const nearby = () => log?.slice(Math.max(0, end - 3 * PAGE_ENTRIES), end + PAGE_ENTRIES) ?? [];
  const source = { root, repo: repositoryRoot(root), taskOf, ownerOf: noteOwners(ledger, nearby) };
  return {
    checkpoint: unlessRefused(() => ledger?.checkpoint()),
    entries: entries.reverse().map((entry) => explain(entry, source)),
    total: log?.total ?? 0,
  };
}
