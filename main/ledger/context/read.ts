import { fingerprint } from '../../fs/digest';
import { splitLines } from '../../text/lines';
import { refusal, unlessRefused } from '../../text/refusal';
import { byteLength, firstBytes, oneLine, shorten } from '../../text/text';
import { contextProblems } from '../doctor';
import { parseCheckpoint } from '../format/checkpoint';
import { plainAgo } from '../../text/format';
import { daysSince } from '../format/dates';
import { parseFrontMatter } from '../format/front-matter';
import { withoutReplaced } from '../format/replaced';
import { parseSections, sectionNamed } from '../format/sections';
import { entryLine } from '../format/task';
import { headings } from '../format/words';
import { paths, taskPath } from '../layout';
import type { Ledger } from '../ledger';
import { type Listing, listTasks, writeTimes } from '../listing';
import { describeProblem } from '../problem';
import { noSuchTask } from '../require-task';
import { countStates, oneOf, STATES } from '../states';
import { type Action, type ContextQuery, type Envelope, readCursor, writeCursor } from './envelope';

const SLUGS_SHOWN = 50;
const PROBLEMS_SHOWN = 10;

interface Source {
  ledger: Ledger;
  listing: Listing;
  revision: string;
  checkpointAge: (at: number | undefined) => string;
  now: number;
}

type Answer = Pick<Envelope, 'data' | 'cursor' | 'hint'> & { isPartial: boolean };

const summaryOf = (text: string, length: number) => shorten(oneLine(withoutReplaced(text)), length);

function bounded(text: string, bytes: number) {
  const body = firstBytes(text, bytes);
  const truncated = body.length < text.length;
  return {
    body,
    truncated,
    hint: truncated ? 'Cut short. Raise max-bytes, or read one section or the file.' : undefined,
  };
}

function overview({ ledger, listing: { rows }, checkpointAge }: Source): Answer {
  const slugsIn = (state: string) => rows.flatMap((row) => (row.state === state ? row.slug : [])).slice(0, SLUGS_SHOWN);
  // A file that cannot be read is among the diagnostics.
  const { at, goal, next, body } = unlessRefused(() => ledger.checkpoint()) ?? parseCheckpoint([]);
  const log = unlessRefused(() => ledger.log());
  const latest = log?.slice(-5).map(({ ref, time, text }) => ({ ref, time, summary: summaryOf(text, 120) }));
  return {
    isPartial: true,
    data: {
      root: ledger.root,
      dir: ledger.name,
      tasks: { total: rows.length, ...countStates(rows) },
      doing: slugsIn('doing'),
      review: slugsIn('review'),
      blocked: slugsIn('blocked'),
      checkpoint: { age: body ? checkpointAge(at) : 'unknown', goal: shorten(goal, 160), next: shorten(next, 160) },
      log: { total: log?.total ?? null, latest: latest ?? [] },
    },
    hint: `Each list has at most ${SLUGS_SHOWN} slugs. Read more with the actions tasks, task, checkpoint, logs and log.`,
  };
}

function tasks({ ledger, listing, now }: Source, query: ContextQuery): Answer {
  const state = oneOf(STATES, query.status);
  if (query.status && !state) throw refusal('context.bad-status', { states: STATES });
  const rows = listing.rows.filter((row) => !state || row.state === state);
  const version = fingerprint(rows.map((row) => row.slug).join());
  const { version: seen = version, offset = 0 } = query.cursor ? readCursor(query.cursor) : {};
  if (seen !== version) throw refusal('context.old-cursor');

  const page = [];
  let room = query.max_bytes ?? 4000;
  for (const { slug, state: status, label } of rows.slice(offset, offset + (query.limit ?? 10))) {
    const task = ledger.task(slug);
    const entry = {
      slug,
      status,
      title: shorten(label, 300),
      staleDays: daysSince(task?.updated, now),
      dependsOn: task?.dependsOn.slice(0, SLUGS_SHOWN).map((each) => shorten(each, 240)) ?? [],
      progress: task?.lastProgress ? shorten(entryLine(task.lastProgress), 160) : '',
      blocker: shorten(task?.lastBlocker ?? '', 120),
    };
    room -= byteLength(JSON.stringify(entry));
    if (room < 0 && page.length > 0) break;
    page.push(entry);
  }
  const end = offset + page.length;
  return {
    isPartial: page.length < rows.length,
    data: { total: rows.length, shown: page.length, offset, tasks: page },
    cursor: end < rows.length ? writeCursor(version, end) : undefined,
  };
}

/** By its heading in any case, in the other language, or by the start of either. */
function sectionOf(lines: string[], asked: string): string {
  const sections = parseSections(lines);
  const wanted = asked.trim().toLowerCase();
  const namesOf = ({ heading, name }: (typeof sections)[number]) => [
    heading,
    ...(name ? Object.values(headings[name]) : []),
  ];
  const section =
    sections.find(({ heading, name }) => heading.toLowerCase() === wanted || (name && name === sectionNamed(wanted))) ??
    sections.find((each) => namesOf(each).some((name) => name.toLowerCase().startsWith(wanted)));
  if (section) return lines.slice(section.start, section.end).join('\n').trim();
  const known = shorten(sections.map(({ heading }) => heading).join(', '), 400);
  throw refusal('context.no-section', { section: shorten(asked, 80), known });
}

function task({ ledger }: Source, { slug, section, archive, max_bytes = 4000 }: ContextQuery): Answer {
  if (!slug) throw refusal('context.needs-slug');
  const isClosed = archive || (!ledger.has(taskPath(slug)) && ledger.has(taskPath(slug, 'archived')));
  const folder = isClosed ? 'archived' : 'tasks';
  const text = ledger.text(taskPath(slug, folder));
  if (text === undefined) throw noSuchTask(ledger, slug, folder);
  const lines = splitLines(text);
  const start = isClosed ? 0 : (parseFrontMatter(lines)?.closingLine ?? -1) + 1;
  const whole = section ? sectionOf(lines, section) : lines.slice(start).join('\n').trim();
  const { body, truncated, hint } = bounded(whole, max_bytes);
  const path = ledger.shown(taskPath(slug, folder));
  const content = { bytes: byteLength(whole), body, truncated };
  if (isClosed) return { isPartial: truncated, hint, data: { slug, archived: true, path, ...content } };

  const { title, state, updated, dependsOn, blockerCause } = ledger.taskFrom(slug, text);
  const front = {
    title: shorten(title, 1000),
    status: state ?? null,
    updated: updated ?? null,
    dependsOn: dependsOn.slice(0, SLUGS_SHOWN).map((each) => shorten(each, 240)),
    blockerCause: blockerCause ?? null,
  };
  return { isPartial: truncated, hint, data: { slug, ...front, path, section: section ?? null, ...content } };
}

function checkpoint({ ledger, checkpointAge }: Source, { max_bytes = 4000 }: ContextQuery): Answer {
  const { at, body, goal, next, done } = ledger.checkpoint();
  if (!body) throw refusal('context.no-checkpoint');
  const cut = (text: string) => shorten(text, max_bytes);
  const path = ledger.shown(paths.checkpoint);
  const chars = ledger.text(paths.checkpoint)?.length;
  return {
    isPartial: true,
    data: { path, age: checkpointAge(at), chars, goal: cut(goal), next: cut(next), done: cut(done) },
  };
}

function logs({ ledger, revision }: Source, { cursor, limit = 5, max_bytes = 240 }: ContextQuery): Answer {
  const whole = ledger.log();
  // A log grows at its end, so a cursor that counts from its start stays good.
  const end = Math.min(whole.total, cursor ? readCursor(cursor).offset : Infinity);
  const start = Math.max(0, end - limit);
  const entries = whole.slice(start, end).map((entry) => ({
    ref: whole.exactRef(entry),
    id: entry.id ?? null,
    legacy: entry.id === undefined,
    time: entry.time,
    chars: entry.text.length,
    summary: summaryOf(entry.text, max_bytes),
  }));
  return {
    isPartial: entries.length < whole.total || entries.some(({ chars }) => chars > max_bytes),
    data: { path: ledger.shown(paths.log), total: whole.total, shown: entries.length, entries },
    cursor: start > 0 ? writeCursor(revision, start) : undefined,
  };
}

function log({ ledger }: Source, { ref, max_bytes = 32_768 }: ContextQuery): Answer {
  if (!ref) throw refusal('context.needs-ref');
  const entry = ledger.log().find(ref);
  if (!entry) throw refusal('context.no-entry', { ref: shorten(ref, 40) });
  const { body: text, truncated, hint } = bounded(entry.text, max_bytes);
  const head = { ref: entry.ref, id: entry.id ?? null, legacy: entry.id === undefined, time: entry.time };
  const data = { ...head, path: ledger.shown(paths.log), bytes: byteLength(entry.text), text, truncated };
  return { isPartial: truncated, hint, data };
}

const readers: Record<Action, (source: Source, query: ContextQuery) => Answer> = {
  overview,
  tasks,
  task,
  checkpoint,
  logs,
  log,
};

/** Reads one bounded part of a ledger. An inconsistent ledger still gives its data. */
export function readContext(ledger: Ledger, query: ContextQuery, now: number): Envelope {
  const listing = listTasks(ledger);
  const times = writeTimes(ledger, listing.rows);
  const revision = Object.values(times).join('.');
  const checkpointAge = (at: number | undefined) => plainAgo(at ?? times.checkpoint, now);
  const { isPartial, data, cursor, hint } = readers[query.action](
    { ledger, listing, revision, checkpointAge, now },
    query,
  );
  const problems = [
    ...listing.problems,
    ...[paths.log, paths.checkpoint].flatMap((file) => contextProblems(ledger, file)),
  ];
  const diagnostics = problems.slice(0, PROBLEMS_SHOWN).map((problem) => describeProblem(ledger, problem));
  const isSound = diagnostics.length === 0;
  return {
    status: isSound ? 'ready' : 'inconsistent',
    action: query.action,
    root: ledger.root,
    revision,
    coverage: isPartial ? 'partial' : 'complete',
    data,
    cursor,
    hint: isSound ? hint : 'Run "ledgerbar doctor" to see every problem and its repair.',
    diagnostics: isSound ? undefined : diagnostics,
  };
}
