import { Lines } from '../../text/lines';
import type { Language } from '../../text/language';
import type { Sides } from './conflicts';
import { dayOf, parseDay, parseTime } from './dates';
import { type FrontMatter, parseFrontMatter, setKeys, textOf } from './front-matter';
import { interleave } from './interleave';
import { parseEntries, type ProgressEntry } from './progress';
import { contentRange, findSection, isFiller, parseSections, type Section } from './sections';
import { appendProgress } from './task-body';

/** Keys that a change of state sets or removes. Where only one side has one, the side that moved last is right. */
const STATE_KEYS = new Set(['start_commit', 'branch', 'holder', 'holder_host', 'blocker_cause', 'feedback_at']);
const CLOSING_KEYS = new Set(['status', 'archived', 'signed_via', 'dropped_from']);
const KEY_LINE = /^[A-Za-z_][\w-]*:/;

export interface MergeSource {
  language: Language;
  /** An entry has only its day. The log may know its time. */
  loggedAt: (entry: ProgressEntry) => number | undefined;
}

const hasWords = (line: string) => line.trim() !== '' && !isFiller(line);
const timeIn = (text: string | undefined) => parseTime(text) ?? Date.parse(parseDay(text) ?? '');

/** The blocks of a Progress section, each with the best time that is known for it. */
function entriesOf(lines: readonly string[], section: Section, notedAt: number, { loggedAt }: MergeSource) {
  const entries = section.blocks.flatMap((block, index) => {
    const { start, end } = contentRange(lines, { ...block, end: section.blocks[index + 1]?.start ?? section.end });
    const [parsed] = parseEntries(lines, { ...section, blocks: [block] });
    const own = lines.slice(start, end);
    return own.some(hasWords) ? { lines: own, start, isItem: block.kind === 'item', parsed, at: Infinity } : [];
  });
  // An entry that the log does not know was written no later than the next one, and no later than its own day ended.
  let latest = Infinity;
  for (const entry of entries.toReversed()) {
    const endOfDay = timeIn(`${entry.parsed?.day ?? ''} 23:59:59`) || Infinity;
    // A note that was typed by hand has not moved `noted_at`.
    const noted = notedAt && dayOf(notedAt) === entry.parsed?.day ? notedAt : Infinity;
    entry.at = (entry.parsed && loggedAt(entry.parsed)) ?? Math.min(latest, noted, endOfDay);
    latest = entry.at;
  }
  return entries;
}

function readVersion(lines: readonly string[], source: MergeSource) {
  const front = parseFrontMatter(lines);
  if (!front) return undefined;
  const sections = parseSections(lines);
  const progress = findSection(sections, 'progress');
  const record = sections.findLast(({ name }) => name === 'delivery');
  const isIn = (section: Section | undefined, line: number) =>
    section && line >= section.headingLine && line < section.end;
  const wordsWhere = (holds: (line: number) => unknown) =>
    lines.flatMap((line, index) => (hasWords(line) && holds(index) ? line.trimEnd() : [])).join('\n');
  const isKey = (line: number) =>
    [...front.entries.values()].some((entry) => line >= entry.line && line < entry.line + entry.lineCount);
  return {
    lines,
    front,
    entries: progress ? entriesOf(lines, progress, timeIn(textOf(front, 'noted_at')), source) : [],
    record: wordsWhere((line) => isIn(record, line)),
    /** All that is not a key, a Progress entry or the delivery record. */
    rest: wordsWhere((line) => !isKey(line) && !isIn(progress, line) && !isIn(record, line)),
    isClosed: record !== undefined && textOf(front, 'status') === 'archived' && front.entries.has('archived'),
    movedAt: timeIn(textOf(front, 'status_at')) || 0,
  };
}

type Version = NonNullable<ReturnType<typeof readVersion>>;

/** The keys to take from the other side. Undefined if the two disagree on more than bookkeeping. */
function keysToTake(lead: Version, other: Version): Record<string, string> | undefined {
  const isClosing = lead.isClosed && !other.isClosed;
  const valueOf = (front: FrontMatter, key: string) => JSON.stringify(front.entries.get(key)?.value);
  const taken: Record<string, string> = {};
  for (const key of new Set([...lead.front.entries.keys(), ...other.front.entries.keys()])) {
    if (valueOf(lead.front, key) === valueOf(other.front, key)) continue;
    const kept = textOf(lead.front, key);
    const offered = textOf(other.front, key);
    if (isClosing && (CLOSING_KEYS.has(key) || STATE_KEYS.has(key))) continue;
    if (STATE_KEYS.has(key) && (!kept || !offered)) {
      if (offered && lead.movedAt === other.movedAt) taken[key] = offered;
    } else if (key === 'updated' || key.endsWith('_at')) {
      if (offered && (!kept || timeIn(offered) > timeIn(kept))) taken[key] = offered;
    } else {
      return undefined;
    }
  }
  return taken;
}

function leadFirst(ours: Version, theirs: Version): [Version, Version] {
  const isTheirsLeading = ours.isClosed === theirs.isClosed ? theirs.movedAt > ours.movedAt : theirs.isClosed;
  return isTheirsLeading ? [theirs, ours] : [ours, theirs];
}

/** Whether a side changed or deleted a line below the front matter. Only the diff3 styles show that. */
function rewroteText({ ours, theirs, base }: Sides): boolean {
  const sides = [new Set(ours), new Set(theirs)];
  return base.some((line) => hasWords(line) && !KEY_LINE.test(line) && sides.some((side) => !side.has(line)));
}

/**
 * One task from two versions that differ only in added Progress entries and in bookkeeping, or of which one was also
 * closed. Undefined where somebody has to choose. `added` counts the entries that the closed or later side lacked.
 */
export function mergeTask(sides: Sides, source: MergeSource): { lines: readonly string[]; added: number } | undefined {
  const ours = readVersion(sides.ours, source);
  const theirs = readVersion(sides.theirs, source);
  if (!ours || !theirs || !sides.isRegular || rewroteText(sides)) return undefined;
  const [lead, other] = leadFirst(ours, theirs);
  const isClosing = lead.isClosed && !other.isClosed;
  const keys = keysToTake(lead, other);
  const isRecordAgreed = lead.record === other.record || (isClosing && other.record === '');
  if (!keys || lead.rest !== other.rest || !isRecordAgreed) return undefined;

  const arrivals = interleave(lead.entries, other.entries);
  // Feedback that the closing did not know of, or a move after it, speaks against closing the task.
  const isDisputed = other.movedAt > lead.movedAt || arrivals.some(({ entry }) => entry.parsed?.feedback);
  if (isClosing && isDisputed) return undefined;

  const file = new Lines(`${lead.lines.join('\n')}\n`);
  // From the last to the first, so that the line numbers still hold.
  for (const { entry, before } of arrivals.toReversed()) {
    const next = lead.entries[before];
    const gap = entry.isItem && next?.isItem ? [] : [''];
    if (next) file.splice(next.start, 0, [...(entry.isItem ? [] : ['']), ...entry.lines, ...gap]);
  }
  for (const { entry } of arrivals.filter(({ before }) => before === lead.entries.length)) {
    appendProgress(file, entry.isItem ? [...entry.lines] : ['', ...entry.lines], source.language);
  }
  setKeys(file, keys);
  return { lines: file.all, added: arrivals.length };
}
