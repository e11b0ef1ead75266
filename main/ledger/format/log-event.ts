import { type Channel, CHANNELS, oneOf, type State, STATES } from '../states';
import { quoteReplaced, type Replaced, withoutReplaced } from './replaced';

/** What a log entry records. `replaced` is only ever written: a reader finds it in the entry's own text. */
export type LogEvent = { replaced?: Replaced } & (
  | { kind: 'created' }
  | { kind: 'added'; slug: string; state: State; text: string }
  | { kind: 'moved'; slug: string; state: State }
  /** Moved because of its predecessors. */
  | { kind: 'followed'; slug: string; state: State }
  | { kind: 'described'; slug: string; text: string }
  | { kind: 'edited'; slug: string; text: string }
  | { kind: 'feedback'; slug: string; via: Channel; text: string }
  | { kind: 'completed'; slug: string }
  | { kind: 'dropped'; slug: string; text: string }
  | { kind: 'removed'; slug: string; text: string }
  | { kind: 'reopened'; slug: string; via: Channel }
  | { kind: 'undone'; slug: string; via: Channel }
  | { kind: 'checkpoint'; text: string }
  /** Notes by the original plugin and by 0.1.0 name no task. */
  | { kind: 'note'; slug?: string; text: string }
  /** What an agent's turn did, logged automatically. The original plugin's have no host. */
  | { kind: 'turn'; number: number; tools: number; writes: number; text: string; host?: string }
  | { kind: 'repaired'; files: number }
  /** Text that was taken out of a file and has no other home. */
  | { kind: 'rescued'; file: string; text: string }
  | { kind: 'superseded'; text: string }
  | { kind: 'interrupted'; refs: string; file: string }
);

type Kind = LogEvent['kind'];

/** The writer and the parser both follow these. A kind's first form whose fields are all given is written. */
const FORMS: [Kind, string][] = [
  ['created', 'todo_init'],
  ['added', 'todo_add {slug} [{state}] — {text}'],
  ['moved', 'todo_status {slug} → {state}'],
  ['followed', 'todo_dependency {slug} → {state}'],
  ['described', 'todo_describe {slug} — {text}'],
  ['edited', 'todo_edit {slug} — {text}'],
  ['feedback', 'todo_feedback {slug} ({via}) — {text}'],
  ['note', 'todo_note {slug} — {text}'],
  ['completed', '{slug} archived — completed'],
  ['dropped', '{slug} archived — dropped: {text}'],
  ['removed', 'todo_remove {slug} — {text}'],
  ['reopened', 'todo_reopen {slug} ({via})'],
  ['undone', 'todo_undo {slug} ({via})'],
  ['checkpoint', 'checkpoint: {text}'],
  ['turn', '[turn {number}] {tools} tools ({writes} write-class); {text} ({host})'],
  ['turn', '[turn {number}] {tools} tools ({writes} write-class); {text}'],
  ['repaired', 'doctor: repaired {files} file{s}'],
  ['rescued', 'doctor: moved here from {file}: {text}'],
  ['superseded', 'doctor: a merge replaced this checkpoint:\n{text}'],
  ['interrupted', 'The change logged as {refs} was interrupted and not finished. Its text is in {file}.'],
];

const FIELD = /\{(\w+)\}/g;
const COUNTS = new Set(['number', 'tools', 'writes', 'files']);
const QUOTING_KINDS = new Set<Kind>(['described', 'edited', 'removed', 'checkpoint']);

/** `s` is the ending of a plural. */
const FIELD_PATTERNS: Record<string, string> = { text: '[^]*', refs: '[#\\d, ]+', host: '\\w+', s: 's?' };

function patternOf(form: string): RegExp {
  const literal = form.replace(/[[\]().]/g, '\\$&');
  const fields = literal.replace(FIELD, (_, name: string) => {
    return `(?<${name}>${FIELD_PATTERNS[name] ?? (COUNTS.has(name) ? '\\d+' : '\\S+')})`;
  });
  // A formatter may have wrapped the line at any space.
  return new RegExp(`^${fields.replace(/ (?![^[]*\]\+)/g, '\\s')}$`);
}

let patterns: [Kind, RegExp][] | undefined;

/** Undefined where a state or a channel is none that Ledgerbar knows. */
function fieldValue(name: string, text: string): string | number | undefined {
  if (name === 'state') return oneOf(STATES, text);
  if (name === 'via') return oneOf(CHANNELS, text);
  return COUNTS.has(name) ? Number(text) : text;
}

function matchForms(entryText: string): LogEvent | undefined {
  patterns ??= FORMS.map(([kind, form]) => [kind, patternOf(form)]);
  const unquoted = withoutReplaced(entryText);
  for (const [kind, pattern] of patterns) {
    const match = pattern.exec(QUOTING_KINDS.has(kind) ? unquoted : entryText);
    if (!match) continue;
    const { s, ...texts } = match.groups ?? {};
    const fields = Object.entries(texts).map(([name, text]) => [name, fieldValue(name, text)] as const);
    if (fields.every(([, value]) => value !== undefined)) return { kind, ...Object.fromEntries(fields) } as LogEvent;
  }
  return undefined;
}

/** A note with no task is logged as it is, so one that would pass for another event gets a backslash. */
const passesForEvent = (text: string) => matchForms(text.replace(/^\\+/, '')) !== undefined;

export function parseEvent(entryText: string): LogEvent {
  if (entryText.startsWith('\\')) return { kind: 'note', text: entryText.slice(passesForEvent(entryText) ? 1 : 0) };
  return matchForms(entryText) ?? { kind: 'note', text: entryText };
}

export function formatEvent(event: LogEvent): string {
  if (event.kind === 'note' && !event.slug) return passesForEvent(event.text) ? `\\${event.text}` : event.text;
  const { replaced = {}, ...values } = event;
  const fields: Partial<Record<string, string | number>> = {
    ...values,
    s: 'files' in event && event.files === 1 ? '' : 's',
  };
  const isGiven = (form: string) => [...form.matchAll(FIELD)].every(([, name = '']) => fields[name] !== undefined);
  const [, form = ''] = FORMS.find(([kind, each]) => kind === event.kind && isGiven(each)) ?? [];
  return form.replace(FIELD, (_, name: string) => String(fields[name])) + quoteReplaced(replaced);
}

/** How an entry starts, up to its first field that is not known. It is for finding them in a log's bytes without decoding it all. */
export function startOfEvent(kind: Kind, known: Partial<Record<string, string>> = {}): string {
  const [, form = ''] = FORMS.find(([each]) => each === kind) ?? [];
  const filled = form.replace(FIELD, (field, name: string) => known[name] ?? field);
  return filled.split('{', 1).join('');
}
