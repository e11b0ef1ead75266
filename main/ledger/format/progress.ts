import { type Channel, CHANNELS, oneOf } from '../states';
import type { Block } from './blocks';
import { parseDay } from './dates';
import { itemLines, unescapeLine } from './escape';
import { readItem } from './list-items';
import { unescapeProse } from './prose';
import { isFiller, type Section } from './sections';

/** A `message` asks for no new submission, unlike the other two. */
type FeedbackKind = 'sent-back' | 'answer' | 'message';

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
  /** It is the summary with which the task was handed in for review. */
  isSubmission?: true;
}

const FEEDBACK_LABELS = {
  'sent-back': 'Sent back by the owner',
  answer: 'Answer from the owner',
  message: 'Message from the owner',
};
const FEEDBACK_KINDS = Object.keys(FEEDBACK_LABELS) as FeedbackKind[];
const FEEDBACK = new RegExp(`^(\\\\*)(${Object.values(FEEDBACK_LABELS).join('|')}) \\((\\w+)\\): `);
const SUBMISSION_LABEL = 'Submitted for review: ';
const SUBMISSION = new RegExp(`^(\\\\*)${SUBMISSION_LABEL}`);

export function noteLines(day: string, note: string): string[] {
  // A note must not pass for the owner's words, or for a submission.
  return itemLines(`- ${day} `, FEEDBACK.test(note) || SUBMISSION.test(note) ? `\\${note}` : note);
}

export function submissionLines(day: string, summary: string): string[] {
  return itemLines(`- ${day} ${SUBMISSION_LABEL}`, summary);
}

export function feedbackLines(day: string, { kind, via, text }: Feedback): string[] {
  return itemLines(`- ${day} ${FEEDBACK_LABELS[kind]} (${via}): `, text);
}

function parseEntry(whole: string): ProgressEntry {
  const dated = /^(\d\S{5,11}?)[:：]?\s+/.exec(whole);
  const day = parseDay(dated?.[1]);
  const text = dated && day ? whole.slice(dated[0].length) : whole;
  const submission = SUBMISSION.exec(text);
  if (submission?.[1]) return { day, text: text.slice(1) };
  if (submission) return { day, text: text.slice(submission[0].length), isSubmission: true };
  const marker = FEEDBACK.exec(text);
  if (!marker) return { day, text };
  const via = oneOf(CHANNELS, marker[3]);
  if (marker[1] || !via) return { day, text: text.replace(/^\\/, '') };
  const kind = FEEDBACK_KINDS.find((each) => FEEDBACK_LABELS[each] === marker[2]) ?? 'message';
  const words = text.slice(marker[0].length);
  return { day, text: words, feedback: { kind, via, text: words } };
}

/** A list item or a fence is one entry, and so is each line of prose. A comment or a subheading is none. */
function textsOf(lines: readonly string[], block: Block): string[] {
  if (block.kind === 'item') return [readItem(lines, block).text];
  const content = lines.slice(block.start, block.end);
  if (block.kind === 'fence') return [unescapeProse(content)];
  if (block.kind !== 'text') return [];
  return content.filter((line) => !isFiller(line)).map((line) => unescapeLine(line).trim());
}

/** The entries of a section, oldest first. */
export function parseEntries(lines: readonly string[], section: Section | undefined): ProgressEntry[] {
  const texts = section?.blocks.flatMap((block) => textsOf(lines, block)) ?? [];
  return texts.filter(Boolean).map(parseEntry);
}
