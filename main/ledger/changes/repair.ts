import { Lines } from '../../files/lines';
import { unlessRefused } from '../../files/refusal';
import { count } from '../../files/text';
import type { Draft } from '../draft';
import { parseCheckpoint } from '../format/checkpoint';
import { conflictLine, conflictSides, withoutMarkers } from '../format/conflicts';
import {
  compareRows,
  looksLikeRow,
  NO_ROWS,
  parseRow,
  parseRows,
  type Row,
  updateRows,
  type View,
} from '../format/rows';
import { emptyView } from '../format/scaffold';
import type { Task } from '../format/task';
import { paths, taskPath } from '../layout';
import { release } from './state';

export interface Repair {
  /** From the root. */
  file: string;
  description: string;
  removed: string[];
  added: string[];
}

function without(lines: readonly string[], others: readonly string[]): string[] {
  const spare = new Map<string, number>();
  for (const line of others) spare.set(line, (spare.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const left = spare.get(line) ?? 0;
    spare.set(line, left - 1);
    return left <= 0 && line.trim() !== '';
  });
}

/** Runs `mend` on one file and says what it changed. A file that cannot be read is left alone. */
function mending(draft: Draft, path: string, description: string, mend: (file: Lines) => void): Repair[] {
  const text = unlessRefused(() => draft.text(path) ?? '');
  if (text === undefined) return [];
  const [before, file] = [new Lines(text).all, new Lines(text)];
  mend(file);
  if (file.toString() === text) return [];
  draft.put(path, file);
  return [
    { file: draft.shown(path), description, removed: without(before, file.all), added: without(file.all, before) },
  ];
}

function replaceAll(file: Lines, lines: readonly string[]): void {
  if (lines.length !== file.all.length || lines.some((line, index) => line !== file.all[index])) {
    file.splice(0, file.all.length, lines);
  }
}

function rebuildView(draft: Draft, view: View, file: Lines, tasks: Task[]): void {
  const language = draft.language();
  const wasConflicted = conflictLine(file.all) !== undefined;
  const isBlank = file.all.every((line) => line.trim() === '');
  const lines = isBlank
    ? new Lines(emptyView(view, language)).all
    : wasConflicted
      ? withoutMarkers(file.all)
      : file.all;
  const known = new Map(tasks.map((task) => [task.slug, task]));
  const hasRows = parseRows(view, lines).length > 0;

  const kept = lines.filter((text) => {
    const row = parseRow(view, text, 0);
    // A label with no file behind it, or a line that is no valid row, is text that nothing else holds.
    const isOrphan = row ? row.label && !known.has(row.slug) && !draft.archive(row.slug) : looksLikeRow(text);
    if (isOrphan) draft.addLogEntry(`doctor: moved here from ${paths[view]}: ${text.trim()}`);
    return row !== undefined || (!isOrphan && !(hasRows && text.trim() === NO_ROWS[view]));
  });
  replaceAll(file, kept);

  const wanted = new Map<string, Row | undefined>();
  const listed = new Map<string, Row>();
  for (const row of parseRows(view, file.all)) {
    const first = listed.get(row.slug);
    if (!known.has(row.slug)) wanted.set(row.slug, undefined);
    else if (first) wanted.set(row.slug, first);
    else listed.set(row.slug, row);
  }
  for (const { slug, state, label, fault } of tasks) {
    // A file with a fault keeps the row it has.
    if (!state || (fault && listed.has(slug))) continue;
    if (listed.get(slug)?.state !== state || wanted.has(slug)) wanted.set(slug, { slug, state, label });
  }
  updateRows(view, file, wanted, language);

  if (!wasConflicted || view === 'queue') return;
  const rows = parseRows(view, file.all);
  const sorted = rows.toSorted(compareRows).map(({ line }) => file.all[line] ?? '');
  rows.forEach(({ line }, index) => file.set(line, sorted[index] ?? ''));
}

function keepNewerCheckpoint(draft: Draft, file: Lines): void {
  if (!conflictLine(file.all)) return;
  const [ours, theirs] = conflictSides(file.all);
  const isOursNewer = (parseCheckpoint(ours).at ?? 0) >= (parseCheckpoint(theirs).at ?? 0);
  const [newer, older] = isOursNewer ? [ours, theirs] : [theirs, ours];
  replaceAll(file, newer);
  draft.addLogEntry(`doctor: a merge replaced this checkpoint:\n${older.join('\n').trim()}`);
}

/** Mends what the task files settle. Text that would otherwise be lost goes to the log. */
export function repairLedger(draft: Draft): Repair[] {
  const tasks = draft.tasks();
  const repairs = [
    ...(draft.bytes(paths.log)?.includes('<<<<<<<')
      ? mending(draft, paths.log, 'Keep both sides of the conflict', (file) => {
          if (conflictLine(file.all)) replaceAll(file, withoutMarkers(file.all));
        })
      : []),
    ...(['index', 'queue'] as const).flatMap((view) =>
      mending(draft, paths[view], 'Rebuild the rows from the task files', (file) =>
        rebuildView(draft, view, file, tasks),
      ),
    ),
    ...mending(draft, paths.checkpoint, 'Keep the newer checkpoint and log the other', (file) =>
      keepNewerCheckpoint(draft, file),
    ),
    ...release(
      draft,
      tasks.filter((task) => task.dependsOn.length > 0),
    ).map((slug) => ({
      file: draft.shown(taskPath(slug)),
      description: 'Release it, as all its predecessors are completed',
      removed: ['status: "blocked"'],
      added: ['status: "todo"'],
    })),
  ];
  if (repairs.length > 0) draft.addLogEntry(`doctor: repaired ${count(repairs.length, 'file')}`);
  return repairs;
}
