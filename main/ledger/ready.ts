import { shorten } from '../text/text';
import { allCompleted } from './dependencies';
import type { Ledger } from './ledger';
import type { ListedRow } from './listing';
import { byPriority, withPriority } from './priority';
import type { Counts } from './states';

const SHOWN = 5;

/** The most urgent tasks that can be started. One in `todo` cannot while it has a fault or lacks a predecessor. */
export function mostUrgentReady(ledger: Ledger, rows: ListedRow[]): ListedRow[] {
  const ready: ListedRow[] = [];
  for (const row of rows.filter(({ state }) => state === 'todo').sort(byPriority)) {
    const task = ledger.taskKeys(row.slug);
    if (task && !task.fault && allCompleted(ledger, task.dependsOn)) ready.push(row);
    if (ready.length === SHOWN) break;
  }
  return ready;
}

export function readyLines({ ready, counts }: { ready: ListedRow[]; counts: Counts }): string[] {
  const lines = ready.map((row) => `- ${row.slug} — ${shorten(withPriority(row), 120)}`);
  if (lines.length > 0 && counts.todo > ready.length) lines.push(`- and ${counts.todo - ready.length} more in todo`);
  return lines.length > 0 ? ['Ready to start, most urgent first:', ...lines] : [];
}
