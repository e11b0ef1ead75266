// The three steps of an agent's work on a task: starting it, asking the owner, and submitting it.
import { closest } from '../../text/closest';
import { refusal } from '../../text/refusal';
import { oneLine } from '../../text/text';
import type { Draft } from '../draft';
import { setTick } from '../format/checklist';
import { setKeys } from '../format/front-matter';
import { submissionLines } from '../format/progress';
import { questionText } from '../format/question';
import { type Checklist, parseBody, setText } from '../format/task-body';
import { taskPath } from '../layout';
import { noSuchTask, requireTask } from '../require-task';
import { checkpointOf } from '../task-checkpoint';
import { addTask } from './add';
import { takeOver, type Worker } from './claim';
import { editTask } from './edit';
import { addProgress, retireBlocker } from './progress';
import { setState } from './state';

interface Start {
  slug: string;
  title?: string;
  goal?: string;
  criteria?: string[];
  take_over?: boolean;
}

const bodyOf = (draft: Draft, slug: string) => parseBody(draft.lines(taskPath(slug)) ?? []);

function addAsStarted(draft: Draft, { slug, title, goal, criteria }: Start, worker: Worker) {
  // A slug alone that is nearly another task's is more likely a slip than a new task.
  const isSlip = !title && !goal && !criteria && closest(slug, draft.slugs()) !== undefined;
  if (isSlip) throw noSuchTask(draft, slug);
  return addTask(draft, { slug, title: title ?? slug, goal, criteria, status: 'doing' }, worker);
}

/** Fills in only the parts of a brief that are empty. Returns the names of those given that differ from the task's. */
function completeBrief(draft: Draft, { slug, title, goal, criteria }: Start): string[] {
  const task = requireTask(draft, { slug });
  const body = bodyOf(draft, slug);
  const hasCriteria = body.criteria.items.length > 0 || body.criteria.prose !== '';
  const missing = { goal: body.goal ? undefined : goal, criteria: hasCriteria ? undefined : criteria };
  if (missing.goal || missing.criteria?.length) editTask(draft, { slug, ...missing });
  const ownCriteria = body.criteria.items.map(({ text }) => text).join('\n');
  return [
    ...(title && title !== task.title ? ['title'] : []),
    ...(goal && body.goal && goal !== body.goal ? ['goal'] : []),
    ...(criteria && hasCriteria && criteria.join('\n') !== ownCriteria ? ['criteria'] : []),
  ];
}

function resume(draft: Draft, input: Start, worker: Worker) {
  const { slug } = input;
  const before = requireTask(draft, { slug }, true);
  // Starting can add entries of its own, which would hide how far the work had got. The owner's pending words are given
  // by themselves.
  const lastProgress = bodyOf(draft, slug).progress.findLast((entry) => !entry.feedback || !before.feedback);
  const takenFrom = input.take_over ? takeOver(draft, before, worker) : undefined;
  const moved = setState(draft, { slug, state: 'doing' }, worker);
  return {
    ...moved,
    takenFrom,
    previousBranch: before.branch,
    withdrawnQuestion: before.question?.text,
    lastProgress,
    unused: completeBrief(draft, input),
  };
}

const NO_PAST = {
  previous: undefined,
  takenFrom: undefined,
  previousBranch: undefined,
  withdrawnQuestion: undefined,
  lastProgress: undefined,
};

export function startTask(draft: Draft, input: Start, worker: Worker) {
  const { slug } = input;
  const isNew = !draft.has(taskPath(slug));
  const { lastProgress, ...started } = isNew
    ? { ...addAsStarted(draft, input, worker), ...NO_PAST, unused: [] }
    : resume(draft, input, worker);
  const { title, source, branch, holder, feedback, feedbackAt } = requireTask(draft, { slug });
  const { intro, goal, criteria, subtasks, blocker, files } = bodyOf(draft, slug);
  const next = (isNew ? undefined : checkpointOf(draft, slug)?.next) ?? '';
  const brief = { title, source, intro, goal, criteria, subtasks, blocker, files, lastProgress, next };
  return { ...started, isNew, branch, holder, brief, feedback, feedbackAt };
}

export function askOwner(draft: Draft, input: { slug: string; question: string; options?: string[] }, worker: Worker) {
  const { slug, question, options = [] } = input;
  const text = questionText({ text: question, options });
  const isRepeat = requireTask(draft, { slug }, true).question !== undefined && bodyOf(draft, slug).blocker === text;
  if (!isRepeat) {
    retireBlocker(draft, slug);
    const file = draft.edit(taskPath(slug));
    setText(file, 'blocker', text, draft.language());
    setKeys(file, { asked_at: draft.instant });
    draft.record({ kind: 'note', slug, text: `Asked the owner: ${text}` });
  }
  return setState(draft, { slug, state: 'blocked', blocker_cause: 'manual', claims: true }, worker);
}

const comparable = (text: string) => oneLine(text).toLowerCase();

/** The places of the criteria that one entry of `met` names: by numbers that count from 1, by their text, or by both. */
function criteriaNamed(slug: string, { items }: Checklist, name: string): number[] {
  if (/^\d+([\s,]+\d+)*$/.test(name)) {
    const indexes = name.split(/[\s,]+/).map((number) => Number(number) - 1);
    if (indexes.every((index) => items[index] !== undefined)) return indexes;
  }
  // An agent may copy a whole line of its brief: "2. [ ] Logged".
  const wanted = comparable(name).replace(/^(\d+\. )\[[ x]\] /, '$1');
  const found = items.findIndex(({ text }, index) => [text, `${index + 1}. ${text}`].map(comparable).includes(wanted));
  if (found >= 0) return [found];
  throw refusal('task.no-such-criterion', { slug, name, criteria: items.length });
}

export function submitTask(draft: Draft, input: { slug: string; summary: string; met?: string[] }, worker: Worker) {
  const { slug, summary, met = [] } = input;
  const isRepeat = requireTask(draft, { slug }, true).submission === summary;
  if (!isRepeat) draft.record({ kind: 'note', slug, text: `Submitted: ${summary}` });
  const moved = setState(draft, { slug, state: 'review' }, worker);
  const file = draft.edit(taskPath(slug));
  const { criteria } = bodyOf(draft, slug);
  for (const index of met.flatMap((name) => criteriaNamed(slug, criteria, name))) {
    setTick(file, 'criteria', index, true);
  }
  if (!isRepeat) {
    addProgress(draft, slug, submissionLines(draft.today, summary));
    setKeys(file, { submitted_at: draft.instant });
  }
  const unmet = bodyOf(draft, slug).criteria.items.flatMap(({ done }, index) => (done ? [] : index + 1));
  return { ...moved, unmet };
}
