import { type Channel, CHANNELS, oneOf } from '../states';
import { parseDay } from './dates';
import { itemLines, unescapeLine } from './escape';
import { parseItems } from './list-items';
import { isFiller, type Section } from './sections';

export type FeedbackKind = 'sent-back' | 'answer';

/** The owner's words to the agent. */
export interface Feedback {
  kind: FeedbackKind;
  via: Channel;
  text: string;
}

export interface ProgressEntry {
  day: string | undefined;
  text: string;
  feedback?: Feedback;
}

const FEEDBACK_LABELS = { 'sent-back': 'Sent back by the owner', answer: 'Answer from the owner' };
const FEEDBACK = new RegExp(`^(\\\\*)(${Object.values(FEEDBACK_LABELS).join('|')}) \\((\\w+)\\): `);

export function noteLines(day: string, note: string): string[] {
  // A note must not pass for the owner's words.
  return itemLines(`- ${day} `, FEEDBACK.test(note) ? `\\${note}` : note);
}

export function feedbackLines(day: string, { kind, via, text }: Feedback): string[] {
  return itemLines(`- ${day} ${FEEDBACK_LABELS[kind]} (${via}): `, text);
}

function parseEntry(whole: string): ProgressEntry {
  const dated = /^(\d\S{5,11}?)[:：]?\s+/.exec(whole);
  const day = parseDay(dated?.[1]);
  const text = dated && day ? whole.slice(dated[0].length) : whole;
  const marker = FEEDBACK.exec(text);
  if (!marker) return { day, text };
  const via = oneOf(CHANNELS, marker[3]);
  if (marker[1] || !via) return { day, text: text.replace(/^\\/, '') };
  const kind = marker[2] === FEEDBACK_LABELS.answer ? 'answer' : 'sent-back';
  const words = text.slice(marker[0].length);
  return { day, text: words, feedback: { kind, via, text: words } };
}

/** The list items of a section and each line of prose between them, oldest first. */
export function parseEntries(lines: readonly string[], section: Section | undefined): ProgressEntry[] {
  if (!section) return [];
  const items = new Map(parseItems(lines, section).map((item) => [item.line, item]));
  const entries: ProgressEntry[] = [];
  for (let index = section.start; index < section.end; index++) {
    const line = lines[index] ?? '';
    const item = items.get(index);
    const text = item ? item.text : unescapeLine(line).trim();
    if (text && (item ?? !isFiller(line))) entries.push(parseEntry(text));
    if (item) index += item.lineCount - 1;
  }
  return entries;
}
