import type { Lines } from '../../files/lines';
import { compareSlugs } from '../slug';
import { oneOf, type State, STATES } from '../states';
import { type Language, linkText } from './words';

/** The two views of the task files: the index, sorted by state and slug, and the queue, in order of creation. */
export type View = 'index' | 'queue';

export interface Row {
  state: State;
  slug: string;
  /** Empty in the queue. */
  label: string;
}

export interface PlacedRow extends Row {
  /** 0-based. */
  line: number;
}

const INDEX_HEAD = /^ {0,3}[-*+]\s*\[\s*(\w+)\s*\]\s*\*\*([a-z0-9-]+)\*\*\s*(?:(?:[—–]+|--?)\s*|$)/;
const QUEUE_ROW = /^ {0,3}[-*+]\s*\[\s*(\w+)\s*\]\s*([a-z0-9-]+)\s*$/;
const LINK = /(?:→|->)\s*\[(?:details|详情)\]\([^()]*\)\s*$/i;
export const NO_ROWS = { index: '_(no tasks)_', queue: '_(queue empty)_' };

/** Most rows are only counted or placed, so a label is cut out when it is asked for. A spread does not copy it. */
class ParsedRow implements PlacedRow {
  readonly #text: string;
  readonly #labelStart: number;

  constructor(
    readonly state: State,
    readonly slug: string,
    readonly line: number,
    text: string,
    labelStart: number,
  ) {
    this.#text = text;
    this.#labelStart = labelStart;
  }

  get label(): string {
    const rest = this.#text.slice(this.#labelStart);
    return rest && rest.slice(0, LINK.exec(rest)?.index).trimEnd();
  }
}

export function parseRow(view: View, text: string, line: number): PlacedRow | undefined {
  const match = (view === 'index' ? INDEX_HEAD : QUEUE_ROW).exec(text);
  const state = oneOf(STATES, match?.[1]);
  if (!match || !state) return undefined;
  return new ParsedRow(state, match[2] ?? '', line, text, match[0].length);
}

export function parseRows(view: View, lines: readonly string[]): PlacedRow[] {
  const rows: PlacedRow[] = [];
  lines.forEach((text, line) => {
    const row = parseRow(view, text, line);
    if (row) rows.push(row);
  });
  return rows;
}

/** A line that was probably meant as a row. A checkbox or a link in a list is prose. */
export function looksLikeRow(text: string): boolean {
  return /^ {0,3}[-*+]\s*\[\s*[A-Za-z][\w -]+\](?![([])/.test(text);
}

export function compareRows(a: Row, b: Row): number {
  return STATES.indexOf(a.state) - STATES.indexOf(b.state) || compareSlugs(a.slug, b.slug);
}

function formatRow(view: View, { state, slug, label }: Row, language: Language): string {
  if (view === 'queue') return `- [${state}] ${slug}`;
  return `- [${state}] **${slug}** — ${label} → [${linkText[language]}](tasks/${slug}.md)`;
}

/** Changes the state and the label, and keeps the row's own bullet, dash and link. */
function rewriteRow(view: View, text: string, old: Row, row: Row, language: Language): string {
  const restated = old.state === row.state ? text : text.replace(/\[[^\]]*\]/, `[${row.state}]`);
  if (view === 'queue' || old.label === row.label) return restated;
  const head = INDEX_HEAD.exec(restated)?.[0];
  const link = LINK.exec(restated)?.[0];
  return head && link && old.label ? `${head}${row.label} ${link}` : formatRow(view, row, language);
}

/** Puts lines where the rows of a file with none belong. */
function insertFirstRows(view: View, file: Lines, texts: string[]): void {
  const placeholder = file.all.findIndex((line) => line.trim() === NO_ROWS[view]);
  if (placeholder >= 0) file.splice(placeholder, 1, texts);
  else file.appendBlock(texts);
}

/**
 * Brings the rows of some tasks up to date in one pass: undefined removes a task's row. Repeated rows of those tasks
 * go; every other line stays as it is.
 */
export function updateRows(view: View, file: Lines, wanted: Map<string, Row | undefined>, language: Language): void {
  const rows = parseRows(view, file.all);
  const replaced = new Map<number, string[]>();
  const texts = new Map<string, string>();
  const settled = new Set<string>();

  for (const old of rows.filter(({ slug }) => wanted.has(slug))) {
    const row = texts.has(old.slug) ? undefined : wanted.get(old.slug);
    const text = row && rewriteRow(view, file.all[old.line] ?? '', old, row, language);
    const staysPut = text !== undefined && (view === 'queue' || old.state === row?.state);
    if (text !== undefined) texts.set(old.slug, text);
    if (staysPut) settled.add(old.slug);
    replaced.set(old.line, staysPut ? [text] : []);
  }

  const arriving = [...wanted.values()].filter((row): row is Row => row !== undefined && !settled.has(row.slug));
  if (view === 'index') arriving.sort(compareRows);
  const textOf = (row: Row) => texts.get(row.slug) ?? formatRow(view, row, language);
  const last = rows.at(-1);
  if (!last) {
    if (arriving.length > 0) insertFirstRows(view, file, arriving.map(textOf));
    return;
  }

  const remaining = rows.filter(({ line }) => replaced.get(line)?.length !== 0);
  const insertions = new Map<number, string[]>();
  let next = view === 'index' ? 0 : remaining.length;
  for (const row of arriving) {
    while (next < remaining.length && compareRows(remaining[next] as Row, row) < 0) next++;
    const line = remaining[next]?.line ?? last.line + 1;
    const group = insertions.get(line) ?? [];
    group.push(textOf(row));
    insertions.set(line, group);
  }
  if (remaining.length === 0 && arriving.length === 0) replaced.set(last.line, [NO_ROWS[view]]);

  for (const line of [...new Set([...replaced.keys(), ...insertions.keys()])].sort((a, b) => b - a)) {
    const [text] = replaced.get(line) ?? [];
    if (text !== undefined) file.set(line, text);
    const isRemoved = replaced.has(line) && text === undefined;
    if (isRemoved || insertions.has(line)) file.splice(line, Number(isRemoved), insertions.get(line));
  }
}
