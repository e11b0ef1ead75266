// Plain checklists, OpenSpec, Kiro and spec-kit, which are all checkboxes in Markdown.
import { type Priority, priorityNamed } from '../ledger/priority';
import { splitLines } from '../text/lines';
import { type Message, message } from '../text/message';
import { faultAt, type Reading, readSourceText } from './files';
import { sourceLimits } from './limits';
import { BOX_MARKER } from './loose-lists';
import { type Box, BOX_SYNTAX, type Heading, isTicked, type Outline, outlineOf } from './outline';
import { assertItemCount } from './records';
import type { ItemState, SourceFile, SourceItem, Tool } from './types';

const OUTLINE_NUMBER = /^(\d+(?:\.\d+)+[a-z]?|\d+(?=\.))\.?\s+/;

/** The id that a tool writes before an item's words. In a plain checklist a number is only the item's position. */
const WRITTEN_ID: Partial<Record<Tool, RegExp>> = {
  openspec: OUTLINE_NUMBER,
  kiro: OUTLINE_NUMBER,
  'spec-kit': /^(T\d+(?:\.\d+)*[a-zA-Z]?):?\s+(?:\[(?:P|US\d+)\]\s*)*/,
};

/** A heading that would be the title of every plan of its tool. */
const STOCK_TITLE =
  /^((implementation )?(tasks?|plan|task list|checklist)|to-?do( list)?|(实施)?(任务(列表|清单)?|计划)|実装計画)$/i;

const COLOUR_CODE = /\p{Cc}\[[\d;]*m/gu;

const LONGEST_RANGE = 50;

function stateOf(box: Box, tool: Tool): ItemState {
  if (isTicked(box)) return 'done';
  if (tool === 'checklist' && /^~~[^~]+~~$/.test(box.text)) return 'dropped';
  if (box.mark === '!') return 'blocked';
  // In Kiro, a tilde marks an item that is queued.
  const isStarted = box.mark === '-' || box.mark === '/' || (box.mark === '~' && tool !== 'kiro');
  return isStarted ? 'doing' : 'todo';
}

/** From a heading such as "High priority" or "Priority: low". */
function priorityOf({ text }: Heading): Priority | undefined {
  const match = /\b(\w+)[ -]priority\b|\bpriority: ?(\w+)|([高中低])优先级/i.exec(text);
  return priorityNamed(match?.[1] ?? match?.[2] ?? match?.[3] ?? '');
}

/** From spec-kit's "(depends on T003, T009-T014)". */
function namedDependencies(title: string): string[] {
  const clause = /\(depends on:? ([^()]{1,200})\)/i.exec(title)?.[1] ?? '';
  return [...clause.matchAll(/\bT(\d+)(?:[-–]T(\d+)|[a-z])?\b/g)].flatMap(([written, first = '', last]) => {
    const length = Number(last) - Number(first) + 1;
    // A range that is not plausible stays as written, and so is reported as naming no item.
    if (!(length > 0 && length <= LONGEST_RANGE)) return [written];
    return Array.from({ length }, (_, step) => `T${String(Number(first) + step).padStart(first.length, '0')}`);
  });
}

function idFromWords(text: string): string {
  const words = text
    .slice(0, 200)
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['item'];
  return Array.from(words.join('-')).slice(0, 80).join('');
}

/** Gives out ids. One that is taken is told apart by its item's surroundings, and only then by a count. */
function idGiver() {
  const uses = new Map<string, number>();
  return (wanted: string, surroundings: string | undefined): string => {
    const id = uses.has(wanted) && surroundings ? `${wanted}~${idFromWords(surroundings)}` : wanted;
    const use = (uses.get(id) ?? 0) + 1;
    uses.set(id, use);
    return use === 1 ? id : `${id}~~${use}`;
  };
}

function itemsOf(boxes: Box[], { tool, path }: SourceFile, titleHeading: Heading | undefined): SourceItem[] {
  const giveId = idGiver();
  const items = new Map<Box, SourceItem>();
  const byNumber = new Map<string, SourceItem>();
  for (const box of boxes) {
    const [prefix = '', number] = WRITTEN_ID[tool]?.exec(box.text) ?? [];
    const title = box.text.slice(prefix.length) || box.text;
    const headings = box.headings.filter((heading) => heading !== titleHeading);
    const group = headings.at(-1)?.text;
    // Kiro often leaves 2.1 flush with 2.
    const parent = box.parent ? items.get(box.parent) : byNumber.get(/^(.*)\.\w+$/.exec(number ?? '')?.[1] ?? '');
    const item: SourceItem = {
      id: giveId(number ?? idFromWords(title.replace(OUTLINE_NUMBER, '')), parent?.title ?? group),
      number,
      title,
      state: stateOf(box, tool),
      path,
      line: box.start + 1,
      group,
      parent: parent?.id,
      description: box.details,
      criteria: [],
      priority: headings.map(priorityOf).findLast(Boolean),
      dependsOn: tool === 'spec-kit' ? namedDependencies(title) : [],
      isOptional: (tool === 'kiro' && box.isStarred) || parent?.isOptional,
    };
    items.set(box, item);
    if (number) byNumber.set(number, item);
  }
  return [...items.values()];
}

/** The first heading, if it is the only one of the top level and no box is above it. */
function titleHeadingOf(headings: Heading[], boxes: Box[]): Heading | undefined {
  const [first, ...others] = headings;
  if (first?.level !== 1 || first.start > (boxes[0]?.start ?? Infinity)) return undefined;
  return others.some(({ level }) => level === 1) ? undefined : first;
}

function outlineFor(tool: Tool, lines: string[]): Outline {
  const outline = outlineOf(lines, tool === 'openspec' ? BOX_SYNTAX.anyMark : BOX_SYNTAX.usual);
  if (tool !== 'spec-kit' || outline.boxes.length > 0) return outline;
  const bare = outlineOf(lines, BOX_SYNTAX.bareId);
  // A later line that starts with the same id is a remark, such as "T004 blocks T005".
  const idOf = ({ text }: Box) => text.split(/\s/, 1)[0];
  const firstById = new Map(bare.boxes.toReversed().map((box) => [idOf(box), box]));
  return { ...bare, boxes: bare.boxes.filter((box) => firstById.get(idOf(box)) === box) };
}

export function readChecklist(file: string, source: SourceFile): Reading {
  // Text that was piped from a terminal can have a colour code before a box.
  const lines = splitLines(readSourceText(file, sourceLimits.markdownBytes).replace(COLOUR_CODE, ''));
  // Counted roughly first, since parsing that many would take seconds.
  assertItemCount(source.path, lines.filter((line) => BOX_MARKER.test(line.trimStart())).length);
  const { headings, boxes, tooDeepAt, unclosedAt } = outlineFor(source.tool, lines);
  const faultOn = (index: number | undefined, cause: Message) =>
    index === undefined ? [] : [faultAt(source.path, cause, index + 1)];
  const heading = titleHeadingOf(headings, boxes);
  const title = heading?.text.replace(/^(Tasks|Todo|Implementation (Plan|Tasks)|任务|タスク)( ?[:：]| [-–—] )\s*/i, '');
  const tooDeep = message('sources.too-deep', { limit: sourceLimits.depth });
  return {
    title: title && !STOCK_TITLE.test(title) ? title : undefined,
    items: itemsOf(boxes, source, heading),
    faults: [...faultOn(tooDeepAt, tooDeep), ...faultOn(unclosedAt, message('sources.open-block'))],
  };
}
