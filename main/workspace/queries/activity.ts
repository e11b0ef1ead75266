import { shorten } from '../../text/text';
import { isTurnLine, type LogEntry } from '../../ledger/format/log';
import { unescapeNote } from '../../ledger/format/log-note';
import { withoutReplaced } from '../../ledger/format/replaced';
import type { CheckoutState } from '../model/checkout-state';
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
  kind: keyof typeof KINDS | 'note' | 'turn';
  slug?: string;
  label?: string;
  state?: string;
  text: string;
}

const SLUG = '(?<slug>\\S+)';
const TEXT = '(?<text>[^]*)';
const KINDS = {
  created: /^todo_init$/,
  added: new RegExp(`^todo_add ${SLUG} \\[(?<state>\\w+)\\] — `),
  moved: new RegExp(`^todo_(?:status|dependency) ${SLUG} → (?<state>\\w+)$`),
  edited: new RegExp(`^todo_(?:describe|edit) ${SLUG} — ${TEXT}`),
  relayed: new RegExp(`^todo_feedback ${SLUG} \\(agent\\) — ${TEXT}`),
  feedback: new RegExp(`^todo_feedback ${SLUG} \\(\\w+\\) — ${TEXT}`),
  completed: new RegExp(`^${SLUG} archived — completed$`),
  dropped: new RegExp(`^${SLUG} archived — dropped: ${TEXT}`),
  removed: new RegExp(`^todo_remove ${SLUG} — ${TEXT}`),
  reopened: new RegExp(`^todo_reopen ${SLUG} \\(`),
  undone: new RegExp(`^todo_undo ${SLUG} \\(`),
  checkpoint: new RegExp(`^checkpoint: ${TEXT}`),
};

function explain(entry: LogEntry, repo: string, checkout: CheckoutState): Activity {
  const base = { root: checkout.root, repo, ref: entry.ref, position: entry.position, at: entry.at };
  for (const [kind, pattern] of Object.entries(KINDS) as [keyof typeof KINDS, RegExp][]) {
    const match = pattern.exec(withoutReplaced(entry.text));
    if (!match) continue;
    const { slug, state, text = '' } = match.groups ?? {};
    const label = slug && (checkout.tasks.get(slug) ?? checkout.reading?.archive(slug))?.label;
    return { ...base, kind, slug, label, state, text: shorten(text, 1000) };
  }
  return { ...base, kind: isTurnLine(entry) ? 'turn' : 'note', text: shorten(unescapeNote(entry.text), 1000) };
}

/** One page of a checkout's log, newest first. `before` is a position, so that new entries move no page. */
export function activityPage(repository: Repository, checkout: CheckoutState, before: number | undefined) {
  const log = checkout.reading?.open().log();
  const end = Math.min(before === undefined ? Infinity : before - 1, log?.total ?? 0);
  const entries = log?.slice(Math.max(0, end - PAGE_ENTRIES), end) ?? [];
  return {
    checkpoint: checkout.reading?.checkpoint,
    entries: entries.reverse().map((entry) => explain(entry, repository.root, checkout)),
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
      const entries = reading.open().log(NEWS_TAIL_BYTES).slice(-NEWS_ENTRIES);
      for (const entry of entries.filter((each) => each.at > since && !isTurnLine(each)).reverse()) {
        // Worktrees repeat the entries that they were branched with.
        const key = [root, entry.at, entry.id, entry.text].join('\n');
        if (!found.has(key)) found.set(key, { ...explain(entry, root, checkout), name });
      }
    }
  });
  const entries = [...found.values()].sort((a, b) => b.at - a.at);
  return { entries: entries.slice(0, NEWS_ENTRIES), hasMore: entries.length > NEWS_ENTRIES };
}
