import { Lines } from '../../text/lines';
import { isPortableSlug } from '../slug';
import { conflictLine, surplusLines } from './conflicts';
import type { TaskHead } from './head';
import { compareRows, formatRow, NO_ROWS, parseRows, type PlacedRow, rewriteRow, type Row, type View } from './rows';
import { emptyView } from './scaffold';
import type { Language } from '../../text/language';

export interface ViewSource {
  tasks: ReadonlyMap<string, TaskHead>;
  language: Language;
  /** Whether a row's label says nothing that is not kept elsewhere. */
  isLabelKept: (row: Row) => boolean;
}

/** The edits to one view, gathered so that they can be made in one pass. */
class ViewEdit {
  readonly removed = new Set<number>();
  readonly inserted = new Map<number, string[]>();

  remove(start: number, end: number): void {
    for (let line = start; line < end; line++) this.removed.add(line);
  }

  insert(line: number, texts: string[]): void {
    const group = this.inserted.get(line) ?? [];
    for (const text of texts) group.push(text);
    this.inserted.set(line, group);
  }
}

/** What a task's row should say. A file with a fault keeps the row that it has. */
function wantedRow(view: View, task: TaskHead | undefined, existing?: Row): Row | undefined {
  if (!task || !isPortableSlug(task.slug)) return undefined;
  if (!task.state) return existing;
  return { slug: task.slug, state: task.state, label: view === 'index' ? task.label : '' };
}

/** True of nearly every row in nearly every write. */
function isAsWanted(view: View, old: PlacedRow, task: TaskHead): boolean {
  const row = wantedRow(view, task, old);
  return old.wrapEnd === old.line + 1 && old.state === row?.state && old.label === row.label;
}

/** Puts rows into a view that has none. */
function insertFirstRows(view: View, file: Lines, texts: string[]): void {
  const placeholder = file.all.findIndex((line) => line.trim() === NO_ROWS[view]);
  if (placeholder >= 0) file.splice(placeholder, 1, texts);
  else file.appendBlock(texts);
}

/**
 * Makes a view's rows agree with the task files, and changes no other line. Returns the texts that it took out and
 * that nothing else holds.
 */
export function rebuildView(view: View, file: Lines, { tasks, language, isLabelKept }: ViewSource): string[] {
  if (file.all.every((line) => line.trim() === '')) {
    file.splice(0, file.all.length, new Lines(emptyView(view, language)).all);
  }
  const wasConflicted = conflictLine(file.all) !== undefined;
  if (wasConflicted) file.rearrange(surplusLines(file.all), new Map());

  const lines = file.all;
  const { rows, badLines } = parseRows(view, lines);
  const edit = new ViewEdit();
  const homeless: string[] = [];
  const staying: PlacedRow[] = [];
  const arriving: { row: Row; texts: string[] }[] = [];
  const listed = new Set<TaskHead>();

  for (const old of rows) {
    const task = tasks.get(old.slug);
    const isFirst = task !== undefined && !listed.has(task);
    if (task) listed.add(task);
    if (isFirst && !wasConflicted && isAsWanted(view, old, task)) {
      staying.push(old);
      continue;
    }
    const row = isFirst ? wantedRow(view, task, old) : undefined;
    const notes = old.end > old.wrapEnd ? lines.slice(old.wrapEnd, old.end) : [];
    const losesLabel = old.label !== '' && old.label !== row?.label && !isLabelKept(old);
    if (!row && notes.length > 0) homeless.push([old.text.trim(), ...notes].join('\n'));
    else if (losesLabel) homeless.push(old.text.trim());

    const keepsPlace = view === 'queue' || (!wasConflicted && old.state === row?.state);
    if (row && keepsPlace) {
      file.set(old.line, rewriteRow(view, old, row, language));
      edit.remove(old.line + 1, old.wrapEnd);
      staying.push(old);
    } else {
      edit.remove(old.line, old.end);
      if (row) arriving.push({ row, texts: [rewriteRow(view, old, row, language), ...notes] });
    }
  }
  for (const line of badLines) {
    homeless.push(lines[line]?.trim() ?? '');
    edit.remove(line, line + 1);
  }
  for (const task of tasks.values()) {
    const row = listed.has(task) ? undefined : wantedRow(view, task);
    if (row) arriving.push({ row, texts: [formatRow(view, row, language)] });
  }
  if (view === 'index') arriving.sort((a, b) => compareRows(a.row, b.row));

  const last = rows.at(-1);
  if (!last) {
    const texts = arriving.flatMap((arrival) => arrival.texts);
    file.rearrange(edit.removed, edit.inserted);
    if (texts.length > 0) insertFirstRows(view, file, texts);
    return homeless;
  }

  let next = view === 'index' ? 0 : staying.length;
  for (const { row, texts } of arriving) {
    while (next < staying.length && compareRows(staying[next] as Row, row) < 0) next++;
    edit.insert(staying[next]?.line ?? last.end, texts);
  }
  // One side of a merge may have had no rows.
  const placeholder = lines.indexOf(NO_ROWS[view]);
  if (placeholder >= 0) edit.remove(placeholder, placeholder + 1);
  if (staying.length + arriving.length === 0) edit.insert(last.end, [NO_ROWS[view]]);
  file.rearrange(edit.removed, edit.inserted);
  return homeless;
}
