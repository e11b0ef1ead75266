// What task a plan or an item would become.
import { limits } from '../../fs/limits';
import type { TaskContent } from '../../ledger/changes/edit';
import { sourceKey } from '../../ledger/format/source-key';
import type { State } from '../../ledger/states';
import type { Source, SourceItem, Tool } from '../../sources/types';
import { normalise, oneLine, shorten } from '../../text/text';
import type { LeftOut } from './contract';
import { itemMark, titleMark, unmarked } from './marks';
import type { Tracked } from './tracked';

export interface Candidate {
  source: Source;
  /** Absent for a whole plan. */
  item?: SourceItem;
  key: string;
  title: string;
  state: State;
  content: TaskContent;
  /** A plan's boxes, by which a later import tells the new ones. */
  boxes?: string[];
  /** By which an item is known after its number has changed, or has been given to another. */
  mark?: string;
  /** Why an import passes it over. Track, which is asked for this very one, heeds only `tracked` and `empty`. */
  leftOut?: LeftOut['why'];
}

const PLAN_TOOLS: Tool[] = ['checklist', 'openspec', 'kiro', 'spec-kit'];
const BLOCKED_THERE = 'Marked as blocked in the file that it came from.';
const AWAITS_PERSON = 'Waiting for the owner, says the file that it came from.';

/** A plan's boxes are the steps of one task, while each item of a tracker is a task. */
export const isPlan = ({ tool }: Source): boolean => PLAN_TOOLS.includes(tool);
export const isOver = ({ state }: SourceItem): boolean => state === 'done' || state === 'dropped';

/** A NUL would make git treat the task as binary, and half a surrogate pair cannot be stored. */
const storable = (text: string) => normalise(text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD'));
const titleOf = (text: string) => shorten(oneLine(storable(text)), limits.titleCharacters);
const asCriterion = ({ title, state }: SourceItem) => ({ text: title, isMet: state === 'done' });

/** Each gets a box of ours, so that its text cannot tick it. */
function checklist(items: SourceItem['criteria']): string[] | undefined {
  const worded = items.filter(({ text }) => text.trim() !== '');
  return worded.length > 0 ? worded.map(({ text, isMet }) => `[${isMet ? 'x' : ' '}] ${storable(text)}`) : undefined;
}

/** Optional boxes are subtasks, since the work can be accepted without them. */
function listsOf(boxes: SourceItem[], ownCriteria: SourceItem['criteria'] = []): TaskContent {
  const wanted = boxes.filter(({ state }) => state !== 'dropped');
  return {
    criteria: checklist([...ownCriteria, ...wanted.filter((box) => !box.isOptional).map(asCriterion)]),
    subtasks: checklist(wanted.filter((box) => box.isOptional).map(asCriterion)),
  };
}

export function planCandidate(source: Source, tracked: Tracked): Candidate {
  const key = sourceKey({ path: source.path });
  const earlier = tracked.get(key) ?? [];
  const tasksOf = ({ id }: SourceItem) => tracked.get(sourceKey({ path: source.path, id })) ?? [];
  const known = [...earlier, ...source.items.flatMap(tasksOf)].flatMap((task) => task.sourceBoxes);
  const boxes = unmarked(source.items, known).filter((box) => tasksOf(box).length === 0);
  const isFinished = boxes.every((box) => isOver(box) || box.isOptional);
  // A task that was linked to the plan by hand lists no boxes, and stands for all of them.
  const isCovered = earlier.some((task) => task.sourceBoxes.length === 0);

  function whyLeftOut(): Candidate['leftOut'] {
    if (earlier.length > 0 && (isFinished || isCovered)) return 'tracked';
    if (source.items.length === 0) return 'empty';
    if (isFinished && boxes.length < source.items.length) return 'tracked';
    return isFinished && !source.awaitsPerson ? 'finished' : undefined;
  }

  const title = titleOf(source.title) || titleOf(source.path);
  const isBegun = boxes.some(({ state }) => state === 'doing');
  const unfinishedState = isBegun ? 'doing' : 'todo';
  return {
    source,
    key,
    title: earlier.some((task) => task.title === title) ? titleOf(`${title} (continued)`) : title,
    state: isFinished ? 'review' : unfinishedState,
    content: listsOf(boxes),
    boxes: boxes.map(titleMark),
    leftOut: whyLeftOut(),
  };
}

/** Finished work that is tracked goes to review: only the owner completes a task. */
function stateOf({ state, awaitsPerson }: SourceItem): State {
  if (state === 'done') return 'review';
  if (state === 'dropped') return 'todo';
  return state === 'todo' && awaitsPerson ? 'blocked' : state;
}

function boxesUnder({ items }: Source, { id }: SourceItem): SourceItem[] {
  const family = new Set([id]);
  const boxes: SourceItem[] = [];
  for (const box of items) {
    if (box.parent === undefined || !family.has(box.parent)) continue;
    family.add(box.id);
    boxes.push(box);
  }
  return boxes;
}

export function itemCandidate(source: Source, item: SourceItem, tracked: Tracked): Candidate {
  const key = sourceKey({ path: source.path, id: item.id });
  const title = titleOf(item.title) || titleOf(item.id);
  const isTitleCut = item.title.length > limits.titleCharacters;
  const goal = storable(isTitleCut ? `${item.title}\n\n${item.description}` : item.description);
  const state = stateOf(item);
  const blocker = item.awaitsPerson ? AWAITS_PERSON : BLOCKED_THERE;
  const boxes = isPlan(source) ? boxesUnder(source, item) : [];
  const content = {
    ...listsOf(boxes, item.criteria),
    goal: shorten(goal, limits.textCharacters) || undefined,
    blocker: state === 'blocked' ? blocker : undefined,
    // Where each item has a file of its own, the key names only their folder.
    files: item.path === source.path ? undefined : [titleOf(item.path)],
    priority: item.priority,
  };
  const ending = item.state === 'done' ? 'finished' : 'dropped';
  const untracked = isOver(item) ? ending : undefined;
  return {
    source,
    item,
    key,
    title,
    state,
    content,
    boxes: boxes.length > 0 ? boxes.map(titleMark) : undefined,
    // beads never gives an id to another issue, so its issues can be reworded freely.
    mark: source.tool === 'beads' ? undefined : itemMark(item),
    leftOut: tracked.has(key) ? 'tracked' : untracked,
  };
}
