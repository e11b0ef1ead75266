import { limits } from '../../fs/limits';
import { Lines } from '../../text/lines';
import { refusal } from '../../text/refusal';
import { allCompleted, assertPredecessors, openPredecessors } from '../dependencies';
import type { Draft } from '../draft';
import { setKeys } from '../format/front-matter';
import { labelOf } from '../format/head';
import { newBody } from '../format/task-body';
import type { Language } from '../../text/language';
import { taskPath } from '../layout';
import { requireTask } from '../require-task';
import { assertNewSlug } from '../slug';
import type { BlockerCause, State } from '../states';
import { recordClaim, type Worker } from './claim';
import { fillSections, storedPriority, type TaskContent } from './edit';
import { setLanguage } from './init';
import { enterReview } from './state';

export interface NewTask extends TaskContent {
  slug: string;
  title: string;
  description?: string;
  status?: State;
  blocker_cause?: BlockerCause;
  language?: Language;
}

function assertFree(draft: Draft, slug: string): void {
  assertNewSlug(slug);
  if (draft.has(taskPath(slug))) throw refusal('slug.taken', { slug });
  if (draft.has(taskPath(slug, 'archived'))) {
    throw refusal('slug.taken-by-closed', { slug });
  }
  const open = draft.slugs();
  // Where the disk ignores case, the two would be one file.
  const twin = [...open, ...draft.slugs('archived')].find((each) => each.toLowerCase() === slug);
  if (twin) throw refusal('slug.taken', { slug: twin });
  if (open.length >= limits.tasks) {
    throw refusal('ledger.full', { limit: limits.tasks });
  }
}

function initialState(draft: Draft, input: NewTask): { state: State; cause: BlockerCause | undefined } {
  const { slug, depends_on: dependsOn, status } = input;
  if (dependsOn?.length === 0) throw refusal('dependency.empty');
  if (!dependsOn && input.blocker_cause === 'dependency') {
    throw refusal('dependency.cause-alone');
  }
  if (dependsOn) assertPredecessors(draft, slug, dependsOn);
  const cause = input.blocker_cause ?? (dependsOn && 'dependency');
  const state = status ?? (cause ? 'blocked' : 'todo');
  const isFree = state === 'blocked' && cause === 'dependency' && allCompleted(draft, dependsOn ?? []);
  return { state: isFree ? 'todo' : state, cause };
}

/** All that a new task's file says. */
export interface TaskFile extends NewTask {
  status: State;
  source?: string;
  sourceBoxes?: string[];
  sourceMark?: string;
}

/** Writes the file and logs it, and claims nothing. The caller has checked the slug and the predecessors. */
export function writeTask(draft: Draft, task: TaskFile): void {
  const { slug, title, status } = task;
  const description = task.description || undefined;
  const file = new Lines('');
  file.splice(0, 0, ['---', '---', ...newBody(title, draft.language())]);
  setKeys(file, {
    slug,
    title,
    description,
    status,
    updated: draft.today,
    files: task.files ?? [],
    depends_on: task.depends_on,
    blocker_cause: task.blocker_cause,
    priority: storedPriority(task.priority),
    status_at: draft.instant,
    source: task.source,
    source_mark: task.sourceMark,
    source_boxes: task.sourceBoxes?.join(' '),
  });
  fillSections(file, task, draft.language());
  draft.put(taskPath(slug), file);
  draft.record({ kind: 'added', slug, state: status, text: labelOf(title, description) });
}

export function addTask(draft: Draft, input: NewTask, worker: Worker) {
  const { slug } = input;
  assertFree(draft, slug);
  const { state, cause } = initialState(draft, input);
  setLanguage(draft, input.language);

  writeTask(draft, { ...input, status: state, blocker_cause: cause });
  if (state === 'doing' || state === 'review') {
    setKeys(draft.edit(taskPath(slug)), { start_commit: worker.headCommit() });
    draft.started.add(slug);
    recordClaim(draft, requireTask(draft, { slug }), worker, true);
  }
  if (state === 'review') enterReview(draft, slug);
  return { slug, state, openPredecessors: openPredecessors(draft, input.depends_on ?? []) };
}
