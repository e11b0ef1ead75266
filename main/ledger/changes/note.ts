import { refusal } from '../../text/refusal';
import type { Draft } from '../draft';
import { checkpointLines, type NewCheckpoint, parseCheckpoint } from '../format/checkpoint';
import { tasksHeldBy } from '../format/holder';
import { noteLines } from '../format/progress';
import { paths, taskPath } from '../layout';
import { noSuchTask, requireTask } from '../require-task';
import type { Channel, State } from '../states';
import type { Worker } from './claim';
import { addMessage, addProgress } from './progress';
import { setState } from './state';

interface Note {
  note: string;
  slug?: string;
  state?: State;
  /** For a note of the owner's that goes to the task's agent: the channel that it came by. */
  sentVia?: Channel;
}

export function addNote(draft: Draft, input: Note, worker: Worker) {
  const { note, slug, state, sentVia } = input;
  if (state && !slug) throw refusal('task.state-needs-slug');
  if (slug) {
    requireTask(draft, { slug }, state !== undefined);
    if (sentVia) addMessage(draft, slug, note, sentVia);
    else addProgress(draft, slug, noteLines(draft.today, note));
  }
  draft.record({ kind: 'note', slug, text: note });
  const moved = slug && state ? setState(draft, { slug, state }, worker) : undefined;
  return { slug, state, openPredecessors: moved?.openPredecessors ?? [] };
}

/** The caller's task in `doing`, if it has just one. */
function taskInHand(draft: Draft, worker: Worker): string | undefined {
  const doing = [...draft.heads().values()].filter(({ state, holder }) => state === 'doing' && holder);
  const claimant = doing.length > 0 ? worker.claimant() : undefined;
  // One program may run several agents, so a caller known only by it may not be the holder.
  const held = claimant && !claimant.isAnonymous ? tasksHeldBy(doing, claimant.holder.session) : [];
  return held.length === 1 ? held[0]?.slug : undefined;
}

export function writeCheckpoint(draft: Draft, input: NewCheckpoint, worker: Worker): void {
  const slug = input.slug ?? taskInHand(draft, worker);
  if (slug && !draft.has(taskPath(slug)) && !draft.has(taskPath(slug, 'archived'))) throw noSuchTask(draft, slug);
  const file = draft.edit(paths.checkpoint);
  const before = parseCheckpoint(file.all).body;
  file.splice(0, file.all.length, checkpointLines({ ...input, slug }, draft.now, draft.language()));
  const replaced = { checkpoint: parseCheckpoint(file.all).body === before ? undefined : before };
  draft.record({ kind: 'checkpoint', text: input.summary.split('\n', 1).join(''), replaced });
}
