import { message } from '../../text/message';
import { oneLine } from '../../text/text';
import { type Priority, priorityNamed } from '../priority';
import { conflictAt, type Fault, faultAt } from '../problem';
import { oneOf, type State, STATES } from '../states';
import { conflictLine } from './conflicts';
import { type FrontMatter, parseFrontMatter, textOf } from './front-matter';
import { type Holder, holderIn } from './holder';

/** As much of a task file as a list needs. Reading it parses no Markdown. */
export interface TaskHead {
  slug: string;
  title: string;
  description: string | undefined;
  /** The description, or else the title, on one line. */
  label: string;
  /** Undefined for an archive, and for a file with a fault. */
  state: State | undefined;
  priority: Priority;
  holder: Holder | undefined;
  /** Where it is worked on. For a detached HEAD, the start of its commit. */
  branch: string | undefined;
  fault: Fault | undefined;
}

const HEAD_KEYS = new Set(['title', 'description', 'status', 'priority', 'holder', 'holder_host', 'branch']);

export function labelOf(title: string, description: string | undefined): string {
  return oneLine(description ?? title);
}

const priorityOf = (text: string | undefined): Priority => (text ? priorityNamed(text) : undefined) ?? 'normal';

function faultOf(lines: readonly string[], front: FrontMatter | undefined, isArchive: boolean): Fault | undefined {
  if (lines.every((line) => line.trim() === '')) return faultAt(1, 'empty', message('problem.empty'));
  const conflict = conflictLine(lines);
  if (conflict) return conflictAt(conflict);
  if (!front) return faultAt(1, 'no-front-matter', message('problem.no-front-matter'));
  const status = textOf(front, 'status');
  if (isArchive || oneOf(STATES, status)) return undefined;
  const line = (front.entries.get('status')?.line ?? 0) + 1;
  return faultAt(
    line,
    'unknown-state',
    message('problem.unknown-state', { status: status?.slice(0, 40), states: STATES }),
  );
}

export function parseHead(
  slug: string,
  lines: readonly string[],
  isArchive = false,
  front = parseFrontMatter(lines, HEAD_KEYS),
): TaskHead {
  const title = textOf(front, 'title') ?? slug;
  const description = textOf(front, 'description');
  const fault = faultOf(lines, front, isArchive);
  const state = isArchive || fault ? undefined : oneOf(STATES, textOf(front, 'status'));
  const priority = priorityOf(textOf(front, 'priority'));
  const holder = holderIn(state, textOf(front, 'holder'), textOf(front, 'holder_host'));
  const branch = textOf(front, 'branch');
  return { slug, title, description, label: labelOf(title, description), state, priority, holder, branch, fault };
}

const PLAIN_TEXT = String.raw`"([^"\\\s](?:[^"\\\n\r\u2028\u2029]*[^"\\\s])?)"\n`;
const OTHER_KEYS = String.raw`(?:(?!title|description|status:)[a-z_]+: .*\n)*`;
const DESCRIPTION = `(?:description: ${PLAIN_TEXT}${OTHER_KEYS})?`;
const USUAL_FRONT_MATTER = new RegExp(
  `^---\n${OTHER_KEYS}title: ${PLAIN_TEXT}${DESCRIPTION}status: "(${STATES.join('|')})"\n${OTHER_KEYS}${DESCRIPTION}---\n`,
);

const CLOSING_LINE = Buffer.from('\n---\n');
const CONFLICT_START = Buffer.from('<<<<<<<');

const QUOTED_WORD = /"([\w./:-]+)"\n/y;

/** A key's last value, where it is one word in quotes. Empty without the key, and undefined for any other value. */
function usualWord(frontMatter: string, lineStart: string): string | undefined {
  if (!frontMatter.includes(lineStart)) return '';
  QUOTED_WORD.lastIndex = frontMatter.lastIndexOf(lineStart) + lineStart.length;
  return QUOTED_WORD.exec(frontMatter)?.[1];
}

/** A shortcut to what `parseHead` gives, for a file as programs write it. Undefined for any other. */
export function usualHead(slug: string, file: Buffer | undefined): TaskHead | undefined {
  if (!file || file.includes(CONFLICT_START)) return undefined;
  // Decoding the body too would cost time, and the title would keep all of it in memory.
  const frontMatter = file.toString('utf8', 0, file.indexOf(CLOSING_LINE) + CLOSING_LINE.length);
  const match = USUAL_FRONT_MATTER.exec(frontMatter);
  const priority = usualWord(frontMatter, '\npriority: ');
  const session = usualWord(frontMatter, '\nholder: ');
  const host = session && usualWord(frontMatter, '\nholder_host: ');
  const branch = usualWord(frontMatter, '\nbranch: ');
  if (!match || priority === undefined || host === undefined || branch === undefined) return undefined;
  const title = match[1] ?? slug;
  const description = match[4] ?? match[2];
  const state = match[3] as State;
  return {
    slug,
    title,
    description,
    label: description ?? title,
    state,
    priority: priorityOf(priority),
    holder: holderIn(state, session, host),
    branch: branch || undefined,
    fault: undefined,
  };
}

/**
 * How a task is listed. A file with a fault is listed as the index has it, but never as ready for review: it cannot be
 * signed off until it is mended.
 */
export function listedAs(head: TaskHead, indexRow: { state: State; label: string } | undefined) {
  const { slug, state, label, priority } = head;
  if (state) return { slug, state, label, priority };
  const listed = indexRow?.state ?? 'todo';
  return { slug, state: listed === 'review' ? 'blocked' : listed, label: indexRow?.label || label, priority };
}
