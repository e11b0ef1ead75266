import { oneLine } from '../../files/text';
import { BLOCKER_CAUSES, type BlockerCause, type Channel, CHANNELS, oneOf, type State, STATES } from '../states';
import { conflictLine } from './conflicts';
import { dayOf, parseDay, parseTime } from './dates';
import { type FrontMatter, listOf, parseFrontMatter, textOf } from './front-matter';
import { parseItems } from './list-items';
import { type Feedback, parseEntries, type ProgressEntry } from './progress';
import { findSection, parseSections } from './sections';

export interface TaskFault {
  kind: 'empty' | 'conflict' | 'no-front-matter' | 'unknown-state' | 'unreadable';
  /** 1-based. */
  line: number;
  message: string;
}

/** What a task file says, active or archived. */
export interface Task {
  slug: string;
  title: string;
  description: string | undefined;
  /** The description, or else the title, on one line. */
  label: string;
  /** Undefined for an archive, and for a file with a fault that hides its state. */
  state: State | undefined;
  updated: string | undefined;
  files: string[];
  dependsOn: string[];
  blockerCause: BlockerCause | undefined;
  /** The original plugin never updates these two, so each is given only while the file's own dates agree with it. */
  statusAt: number | undefined;
  notedAt: number | undefined;
  reopenedAt: number | undefined;
  startCommit: string | undefined;
  signedVia: Channel | undefined;
  lastProgress: ProgressEntry | undefined;
  lastBlocker: string | undefined;
  /** The owner's words, until the task next goes to review. */
  feedback: Feedback | undefined;
  feedbackAt: number | undefined;
  subtasks: { done: number; total: number };
  fault: TaskFault | undefined;
  /** For a task in review that was read from a file: the version that was read. */
  version?: string;
}

export function labelOf(title: string, description: string | undefined): string {
  return oneLine(description ?? title);
}

function faultOf(lines: readonly string[], front: FrontMatter | undefined, isArchive: boolean): TaskFault | undefined {
  if (lines.every((line) => line.trim() === '')) return { kind: 'empty', line: 1, message: 'is empty' };
  const conflict = conflictLine(lines);
  if (conflict) return { kind: 'conflict', line: conflict, message: 'has git conflict markers' };
  if (!front) return { kind: 'no-front-matter', line: 1, message: 'has no front matter between two "---" lines' };
  const status = textOf(front, 'status');
  if (isArchive || oneOf(STATES, status)) return undefined;
  const found = status ? `has the status "${status.slice(0, 40)}"` : 'has no status';
  const line = (front.entries.get('status')?.line ?? 0) + 1;
  return { kind: 'unknown-state', line, message: `${found}; it must be one of ${STATES.join(', ')}` };
}

function timeOn(day: string | undefined, text: string | undefined): number | undefined {
  const time = parseTime(text);
  return time !== undefined && dayOf(time) === day ? time : undefined;
}

export function parseTask(slug: string, lines: readonly string[], isArchive = false): Task {
  const front = parseFrontMatter(lines);
  const key = (name: string) => textOf(front, name);
  const sections = parseSections(lines, front?.closingLine);
  const progress = parseEntries(lines, findSection(sections, 'progress'));
  const subtasks = parseItems(lines, findSection(sections, 'subtasks')).filter((item) => item.text);
  const blocker = parseEntries(lines, findSection(sections, 'blocker')).at(-1);
  const title = key('title') ?? slug;
  const description = key('description');
  const state = isArchive ? undefined : oneOf(STATES, key('status'));
  const updated = parseDay(key('updated'));
  const awaitsReply = key('feedback_at') !== undefined && state !== undefined && state !== 'review';

  return {
    slug,
    title,
    description,
    label: labelOf(title, description),
    state,
    updated,
    files: listOf(front, 'files'),
    dependsOn: listOf(front, 'depends_on'),
    blockerCause: oneOf(BLOCKER_CAUSES, key('blocker_cause')),
    statusAt: timeOn(updated, key('status_at')),
    notedAt: timeOn(progress.findLast((entry) => entry.day)?.day, key('noted_at')),
    reopenedAt: parseTime(key('reopened_at')),
    startCommit: /^[0-9a-f]{7,64}$/i.exec(key('start_commit') ?? '')?.[0],
    signedVia: oneOf(CHANNELS, key('signed_via')),
    lastProgress: progress.at(-1),
    lastBlocker: blocker && entryLine(blocker),
    feedback: awaitsReply ? progress.findLast((entry) => entry.feedback)?.feedback : undefined,
    feedbackAt: awaitsReply ? parseTime(key('feedback_at')) : undefined,
    subtasks: { done: subtasks.filter((item) => item.done).length, total: subtasks.length },
    fault: faultOf(lines, front, isArchive),
  };
}

/** An entry on one line, with its date. */
export function entryLine({ day, text }: ProgressEntry): string {
  return oneLine(day ? `${day} ${text}` : text);
}
