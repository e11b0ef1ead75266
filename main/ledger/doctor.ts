import { INTENT_FILE } from '../fs/intent';
import { splitLines } from '../text/lines';
import { message } from '../text/message';
import { shorten } from '../text/text';
import { standingFrom } from './dependencies';
import { dependencyProblems } from './dependency-problems';
import { compareView, misnamedFiles, type ParsedView, readView, taskFileProblems } from './disagreements';
import { conflictLine } from './format/conflicts';
import { type View, VIEWS } from './format/rows';
import type { TaskKeys } from './format/task';
import { paths, taskPath, WORK_FOLDER } from './layout';
import type { Archive, Ledger } from './ledger';
import { PRIORITIES } from './priority';
import { conflictAt, faultAt, type Problem, unreadableFault } from './problem';
import { isLogFreeOf } from './plain-log';
import { hasUnfinishedChange } from './unfinished';

/** All that finding problems needs of an archive. The app keeps one for each, so it is small. */
export interface ArchiveCheck {
  completed: boolean;
  problem: Problem | undefined;
}

/** A ledger's files as read. The app keeps them current one by one, and `diagnose` reads them all at once. */
export interface Findings {
  tasks: ReadonlyMap<string, TaskKeys>;
  archives: ReadonlyMap<string, ArchiveCheck>;
  views: Record<View, ParsedView>;
  /** Those that one file or one name shows by itself. */
  fileProblems: Problem[];
}

function archiveProblem({ slug, fault, delivery }: Archive): Problem | undefined {
  const place = { file: taskPath(slug, 'archived'), slug };
  if (fault) return { ...fault, ...place };
  if (!delivery) return { ...faultAt(1, 'no-record', message('problem.no-record')), ...place };
  if (!delivery.signoff) return { ...faultAt(delivery.line, 'no-signoff', message('problem.no-signoff')), ...place };
  return undefined;
}

export function checkArchive(archive: Archive): ArchiveCheck {
  return { completed: archive.completed, problem: archiveProblem(archive) };
}

/** For the log or the checkpoint: whether it can be read, and is free of conflicts. */
export function contextProblems(ledger: Ledger, file: string): Problem[] {
  try {
    if (file === paths.log && isLogFreeOf(ledger, '<<<<<<<')) return [];
    const text = file === paths.log ? ledger.logBytes() : ledger.text(file);
    const line = text?.includes('<<<<<<<') && conflictLine(splitLines(text.toString()));
    return line ? [{ ...conflictAt(line), file }] : [];
  } catch (error) {
    return [{ ...unreadableFault(error), file }];
  }
}

export function unfinishedProblems(ledger: Ledger): Problem[] {
  const file = `${WORK_FOLDER}/${INTENT_FILE}`;
  try {
    if (!hasUnfinishedChange(ledger)) return [];
    return [{ ...faultAt(1, 'unfinished', message('problem.unfinished')), file }];
  } catch (error) {
    return [{ ...unreadableFault(error), file: WORK_FOLDER }];
  }
}

/**
 * The one judgement of a ledger, shared by doctor, the inbox, the panel and the tray. It comes in steps, so that the app
 * can do other work between them.
 */
export function problemChecks(ledger: Ledger, { tasks, archives, views, fileProblems }: Findings): (() => Problem[])[] {
  return [
    () => taskFileProblems(tasks, (slug) => archives.has(slug)),
    ...VIEWS.map((view) => () => compareView(view, views[view], tasks)),
    () => dependencyProblems(ledger, tasks, (slug) => standingFrom(tasks.has(slug), archives.get(slug))),
    () => [...archives.values()].flatMap(({ problem }) => problem ?? []),
    () => fileProblems,
  ];
}

/** Such a task can be worked on, and other tools use the key in their own way, so it does not fail the ledger. */
function priorityWarning({ slug, unknownPriority }: TaskKeys): Problem[] {
  if (!unknownPriority) return [];
  const { word, line } = unknownPriority;
  const reason = message('problem.unknown-priority', { word: shorten(word, 40), priorities: PRIORITIES });
  return [{ ...faultAt(line, 'unknown-priority', reason), file: taskPath(slug), slug }];
}

/** Everything that is wrong with a ledger, each with its file and line. It writes nothing. */
export function diagnose(ledger: Ledger) {
  const open = ledger.slugs().flatMap((slug) => ledger.taskKeys(slug) ?? []);
  const tasks = new Map(open.map((task) => [task.slug, task]));
  const archives = new Map(ledger.archives().map((archive) => [archive.slug, checkArchive(archive)]));
  const views = { index: readView(ledger, 'index'), queue: readView(ledger, 'queue') };
  const fileProblems = [
    ...unfinishedProblems(ledger),
    ...misnamedFiles(ledger, 'tasks'),
    ...misnamedFiles(ledger, 'archived'),
    ...contextProblems(ledger, paths.log),
    ...contextProblems(ledger, paths.checkpoint),
  ];
  return {
    problems: problemChecks(ledger, { tasks, archives, views, fileProblems }).flatMap((check) => check()),
    warnings: [...tasks.values()].flatMap(priorityWarning),
    inReview: [...tasks.values()].flatMap(({ slug, state }) => (state === 'review' ? slug : [])),
    counts: { tasks: tasks.size, archived: archives.size, queue: views.queue.rows.length },
  };
}
