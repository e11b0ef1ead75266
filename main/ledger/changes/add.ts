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

export function addTask(draft: Draft, input: NewTask, worker: Worker) {
  const { slug, title } = input;
  assertFree(draft, slug);
  const { state, cause } = initialState(draft, input);
  setLanguage(draft, input.language);

  const description = input.description || undefined;
  const file = new Lines('');
  file.splice(0, 0, ['---', '---', ...newBody(title, draft.language())]);
  setKeys(file, {
    slug,
    title,
    description,
    status: state,
    updated: draft.today,
    files: input.files ?? [],
    depends_on: input.depends_on,
    blocker_cause: cause,
    priority: storedPriority(input.priority),
    status_at: draft.instant,
  });
  fillSections(file, input, draft.language());
  draft.put(taskPath(slug), file);
  if (state === 'doing' || state === 'review') {
    setKeys(file, { start_commit: worker.headCommit() });
    draft.started.add(slug);
    recordClaim(draft, requireTask(draft, { slug }), worker, true);
  }
  if (state === 'review') enterReview(draft, slug);

  const label = labelOf(title, description);
  draft.record({ kind: 'added', slug, state, text: label });
  return { slug, state, openPredecessors: openPredecessors(draft, input.depends_on ?? []) };
}
