import { refusal } from '../../text/refusal';
import { dependentsOf, openPredecessors } from '../dependencies';
import type { Draft } from '../draft';
import { appendDelivery, type Delivery } from '../format/delivery';
import { setKeys } from '../format/front-matter';
import { taskPath } from '../layout';
import { requireTask, type TaskReference, versionOf } from '../require-task';
import type { Channel } from '../states';
import { release } from './state';

/** What a task's review showed: the files that it changed, and a line for each check. */
export interface Delivered {
  files: string[];
  /** Otherwise the files may include the work of others. */
  isAttributed: boolean;
  checks: string[];
}

export interface Closing extends TaskReference {
  delivered?: Delivered;
  evidence: string;
  signoff: string;
  files?: string[];
  legacy?: string;
}

export function assertNoTwin(draft: Draft, slug: string): void {
  const active = taskPath(slug);
  const archived = taskPath(slug, 'archived');
  if (draft.has(active) && draft.has(archived)) {
    throw refusal('task.open-and-closed', { open: draft.shown(active), closed: draft.shown(archived) });
  }
}

/** The files that the caller names are kept. Changes that may be anybody's stand in only where it names none. */
function deliverablesOf({ files = [], delivered }: Closing): string[] {
  if (!delivered || (!delivered.isAttributed && files.length > 0)) return files;
  return [...new Set([...delivered.files, ...files])];
}

function archive(draft: Draft, input: Closing, outcome: string, via: Channel) {
  const { slug } = input;
  assertNoTwin(draft, slug);
  const delivery: Delivery = {
    completedOn: draft.today,
    outcome,
    deliverables: deliverablesOf(input),
    checks: input.delivered?.checks,
    evidence: input.evidence,
    signoff: input.signoff,
    leftOver: input.legacy || 'none',
  };
  const file = draft.edit(taskPath(slug));
  setKeys(file, {
    status: 'archived',
    updated: draft.today,
    archived: draft.today,
    status_at: draft.instant,
    signed_via: via,
  });
  appendDelivery(file, delivery, draft.language());
  const path = taskPath(slug, 'archived');
  draft.put(path, file);
  draft.put(taskPath(slug), undefined);
  return { slug, path: draft.shown(path), version: versionOf(draft, slug, 'archived') };
}

const releaseDependents = (draft: Draft, slug: string) => release(draft, dependentsOf(draft, slug, 'blocked'));

export function completeTask(draft: Draft, input: Closing, via: Channel) {
  const { slug } = input;
  if (!draft.has(taskPath(slug)) && draft.archive(slug)?.completed) {
    // Repeating a call whose reply was lost must be harmless.
    const released = releaseDependents(draft, slug);
    draft.rebuildViews();
    const path = draft.shown(taskPath(slug, 'archived'));
    return { slug, path, version: versionOf(draft, slug, 'archived'), released, already: true };
  }
  const open = openPredecessors(draft, requireTask(draft, input).dependsOn);
  if (open.length > 0) {
    throw refusal('dependency.still-open', { slug, open });
  }
  setKeys(draft.edit(taskPath(slug)), { feedback_at: undefined });
  const closed = archive(draft, input, 'completed', via);
  const released = releaseDependents(draft, slug);
  draft.record({ kind: 'completed', slug });
  return { ...closed, released, already: false };
}

export function dropTask(draft: Draft, input: Closing & { reason: string }, via: Channel) {
  const { slug, state, feedback } = requireTask(draft, input);
  const file = draft.edit(taskPath(slug));
  setKeys(file, { dropped_from: state });
  // Feedback that is still to be dealt with stays marked, in case the task is reopened.
  if (!feedback) setKeys(file, { feedback_at: undefined });
  const closed = archive(draft, input, `dropped: ${input.reason}`, via);
  draft.record({ kind: 'dropped', slug, text: input.reason });
  return { ...closed, dependents: dependentsOf(draft, slug).map((task) => task.slug) };
}
