import { compareSlugs } from '../slug';
import { oneOf, type State, STATES } from '../states';
import type { Language } from '../../text/language';
import { linkText } from './words';

/** The two views of the task files: the index, sorted by state and slug, and the queue, in order of creation. */
export type View = 'index' | 'queue';
export const VIEWS = ['index', 'queue'] as const;

export interface Row {
  state: State;
  slug: string;
  /** In the queue, whatever somebody typed after the slug. */
  label: string;
}

export interface PlacedRow extends Row {
  /** The row on one line, however it is wrapped. */
  text: string;
  /** 0-based: its first line, the line after its last, and the line after any notes indented below it. */
  line: number;
  wrapEnd: number;
  end: number;
}

const HEADS = {
  index: /^ {0,3}[-*+]\s*\[\s*(\w+)\s*\]\s*\*\*([^\s*]+)\*\*\s*(?:(?:[—–]+|--?)\s*|$)/,
  queue: /^ {0,3}[-*+]\s*\[\s*(\w+)\s*\]\s*([\p{L}\p{N}_.-]+)(?:\s+|$)/u,
};
const LINK = /(?:→|->)\s*\[(?:details|详情)\]\([^()]*\)\s*$/i;
const STARTS_BLOCK = /^\s*(?:$|[-*+#>]+\s|\d+[.)]\s|<{7}|={7}|\|{7})/;
export const NO_ROWS = { index: '_(no tasks)_', queue: '_(queue empty)_' };

/** A line that was probably meant as a row. A checkbox or a link in a list is prose. */
function looksLikeRow(text: string): boolean {
  return /^ {0,3}[-*+]\s*\[\s*[A-Za-z][\w -]+\](?![([])/.test(text);
}

/** Where a row ends that a formatter or an editor has wrapped. Only the link shows that unindented lines belong to it. */
function wrapEndOf(view: View, lines: readonly string[], line: number): number {
  let indentedEnd = line + 1;
  let tail = lines[line] ?? '';
  const isWhole = () => (view === 'index' ? LINK : HEADS.queue).test(tail);
  for (let next = line + 1; !STARTS_BLOCK.test(lines[next] ?? '') && !isWhole(); next++) {
    tail = `${tail.slice(-500)} ${lines[next] ?? ''}`;
    if (isWhole()) return next + 1;
    if (indentedEnd === next && /^\s/.test(lines[next] ?? '')) indentedEnd++;
  }
  return indentedEnd;
}

function rowAt(view: View, lines: readonly string[], line: number): PlacedRow | undefined {
  let text = lines[line] ?? '';
  if (!looksLikeRow(text)) return undefined;
  // Nearly every row is followed by the next.
  const isAlone = lines[line + 1]?.startsWith('- ') ?? true;
  const wrapEnd = isAlone ? line + 1 : wrapEndOf(view, lines, line);
  for (let next = line + 1; next < wrapEnd; next++) text = `${text.trimEnd()} ${lines[next]?.trim() ?? ''}`;
  const head = HEADS[view].exec(text);
  const state = oneOf(STATES, head?.[1]);
  if (!head || !state) return undefined;

  let end = wrapEnd;
  while (!isAlone && /^\s+\S/.test(lines[end] ?? '') && !looksLikeRow(lines[end] ?? '')) end++;
  const rest = text.slice(head[0].length);
  const label = rest && rest.slice(0, LINK.exec(rest)?.index).trimEnd();
  return { state, slug: head[2] ?? '', label, text, line, wrapEnd, end };
}

/** The rows of a view, and the numbers of the lines that were meant as rows but are none. */
export function parseRows(view: View, lines: readonly string[]): { rows: PlacedRow[]; badLines: number[] } {
  const rows: PlacedRow[] = [];
  const badLines: number[] = [];
  for (let line = 0; line < lines.length;) {
    const row = rowAt(view, lines, line);
    if (row) rows.push(row);
    else if (looksLikeRow(lines[line] ?? '')) badLines.push(line);
    line = row?.end ?? line + 1;
  }
  return { rows, badLines };
}

export function compareRows(a: Row, b: Row): number {
  return STATES.indexOf(a.state) - STATES.indexOf(b.state) || compareSlugs(a.slug, b.slug);
}

export function formatRow(view: View, { state, slug, label }: Row, language: Language): string {
  if (view === 'queue') return `- [${state}] ${slug}`;
  return `- [${state}] **${slug}** — ${label} → [${linkText[language]}](tasks/${slug}.md)`;
}

/** Changes the state and the label, and keeps the row's own bullet, dash and link. */
export function rewriteRow(view: View, old: PlacedRow, row: Row, language: Language): string {
  const restated = old.state === row.state ? old.text : old.text.replace(/\[[^\]]*\]/, `[${row.state}]`);
  if (old.label === row.label) return restated;
  const head = HEADS[view].exec(restated)?.[0];
  const link = LINK.exec(restated)?.[0];
  return head && link && old.label && row.label ? `${head}${row.label} ${link}` : formatRow(view, row, language);
}
