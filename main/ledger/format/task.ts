import type { Workplace } from '../../git/workplace';
import { oneLine } from '../../text/text';
import { priorityNamed } from '../priority';
import { BLOCKER_CAUSES, type BlockerCause, type Channel, CHANNELS, oneOf } from '../states';
import { parseChecklist } from './checklist';
import { dayOf, parseDay, parseTime } from './dates';
import { type FrontMatter, listOf, parseFrontMatter, textOf } from './front-matter';
import { parseHead, type TaskHead } from './head';
import { type Feedback, parseEntries, type ProgressEntry } from './progress';
import { parseQuestion, type Question } from './question';
import { findSection, parseOutline, type Section, sectionText } from './sections';

/** How many items of a checklist are ticked. */
export interface Tally {
  done: number;
  total: number;
}

/** As much of a task file as checking a ledger needs. Reading it parses no Markdown. */
export interface TaskKeys extends TaskHead {
  /** A word typed for its priority that names none, and so reads as normal. `line` counts from 1. */
  unknownPriority: { word: string; line: number } | undefined;
  dependsOn: string[];
  blockerCause: BlockerCause | undefined;
}

/** What a task file says, active or archived. */
export interface Task extends TaskKeys, Workplace {
  updated: string | undefined;
  files: string[];
  /** For an imported task: its key, as `sourceKey` writes it, and a mark for each box that it took from a plan. */
  source: string | undefined;
  sourceBoxes: string[];
  /** A fingerprint of the item that it was made from. */
  sourceMark?: string;
  /** The original plugin never updates these two, so each is given only while the file's own dates agree with it. */
  statusAt: number | undefined;
  notedAt: number | undefined;
  reopenedAt: number | undefined;
  startCommit: string | undefined;
  signedVia: Channel | undefined;
  lastProgress: ProgressEntry | undefined;
  lastBlocker: string | undefined;
  /** While it is blocked on a question that an agent asked. */
  question: Question | undefined;
  askedAt: number | undefined;
  /** While it is in review: the summary that it was handed in with, if any. */
  submission: string | undefined;
  /** The owner's words, until the task next goes to review. */
  feedback: Feedback | undefined;
  feedbackAt: number | undefined;
  subtasks: Tally;
  criteria: Tally;
  /** For a task in review that was read from a file: the version that was read. */
  version?: string;
}

function timeOn(day: string | undefined, text: string | undefined): number | undefined {
  const time = parseTime(text);
  return time !== undefined && dayOf(time) === day ? time : undefined;
}

function unknownPriorityIn(front: FrontMatter | undefined): Task['unknownPriority'] {
  const word = textOf(front, 'priority');
  if (!word || priorityNamed(word)) return undefined;
  return { word, line: (front?.entries.get('priority')?.line ?? 0) + 1 };
}

function tallyOf(lines: readonly string[], section: Section | undefined): Tally {
  const items = parseChecklist(lines, section);
  return { done: items.filter((item) => item.done).length, total: items.length };
}

const asksForWork = ({ feedback }: ProgressEntry) => feedback !== undefined && feedback.kind !== 'message';

export function parseTaskKeys(
  slug: string,
  lines: readonly string[],
  isArchive = false,
  front = parseFrontMatter(lines),
): TaskKeys {
  return Object.assign(parseHead(slug, lines, isArchive, front), {
    unknownPriority: unknownPriorityIn(front),
    dependsOn: listOf(front, 'depends_on'),
    blockerCause: oneOf(BLOCKER_CAUSES, textOf(front, 'blocker_cause')),
  });
}

export function parseTask(slug: string, lines: readonly string[], isArchive = false): Task {
  const front = parseFrontMatter(lines);
  const key = (name: string) => textOf(front, name);
  const head = parseTaskKeys(slug, lines, isArchive, front);
  const { sections } = parseOutline(lines, front);
  const progress = parseEntries(lines, findSection(sections, 'progress'));
  const blockerSection = findSection(sections, 'blocker');
  const blocker = parseEntries(lines, blockerSection).at(-1);
  const isAsked = head.state === 'blocked' && key('asked_at') !== undefined;
  const question = isAsked ? parseQuestion(sectionText(lines, blockerSection)) : undefined;
  const isSubmitted = head.state === 'review' && key('submitted_at') !== undefined;
  const updated = parseDay(key('updated'));
  const awaitsReply = key('feedback_at') !== undefined && head.state !== undefined && head.state !== 'review';

  // Every key is named, because in Node 20 keys that follow a spread cost more than parsing the Markdown.
  return {
    slug,
    title: head.title,
    description: head.description,
    label: head.label,
    state: head.state,
    priority: head.priority,
    holder: head.holder,
    branch: head.branch,
    fault: head.fault,
    unknownPriority: head.unknownPriority,
    dependsOn: head.dependsOn,
    blockerCause: head.blockerCause,
    updated,
    files: listOf(front, 'files'),
    source: key('source'),
    sourceMark: key('source_mark'),
    sourceBoxes: key('source_boxes')?.split(' ') ?? [],
    statusAt: timeOn(updated, key('status_at')),
    notedAt: timeOn(progress.findLast((entry) => entry.day)?.day, key('noted_at')),
    reopenedAt: parseTime(key('reopened_at')),
    startCommit: /^[0-9a-f]{7,64}$/i.exec(key('start_commit') ?? '')?.[0],
    worktree: key('worktree'),
    signedVia: oneOf(CHANNELS, key('signed_via')),
    lastProgress: progress.at(-1),
    lastBlocker: question ? oneLine(question.text) : blocker && entryLine(blocker),
    question,
    askedAt: question && parseTime(key('asked_at')),
    submission: isSubmitted ? progress.findLast((entry) => entry.isSubmission)?.text : undefined,
    feedback: awaitsReply ? progress.findLast(asksForWork)?.feedback : undefined,
    feedbackAt: awaitsReply ? parseTime(key('feedback_at')) : undefined,
    subtasks: tallyOf(lines, findSection(sections, 'subtasks')),
    criteria: tallyOf(lines, findSection(sections, 'criteria')),
  };
}

/** An entry on one line, with its date. */
export function entryLine({ day, text }: ProgressEntry): string {
  return oneLine(day ? `${day} ${text}` : text);
}
