import { lstatSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { cannotRead } from '../fs/errors';
import { limits } from '../fs/limits';
import { message } from '../text/message';
import { oneLine, shorten } from '../text/text';
import { readBacklog } from './backlog';
import { readBeads } from './beads';
import { readChecklist } from './checklist';
import { faultAt, faultFrom, reach, type Reading } from './files';
import { sourceLimits } from './limits';
import { assertItemCount } from './records';
import { readTaskMaster } from './task-master';
import { TOOL_NAMES } from './tools';
import type { Source, SourceFile, SourceItem, Tool } from './types';

/** Each is given the source's absolute path. */
const readers: Record<Tool, (file: string, source: SourceFile) => Reading> = {
  checklist: readChecklist,
  openspec: readChecklist,
  kiro: readChecklist,
  'spec-kit': readChecklist,
  beads: readBeads,
  'task-master': readTaskMaster,
  backlog: readBacklog,
};

/** `findSources` gives a folder in place of its plans when it cannot list it, or when there are too many. */
function refuseFolder(file: string, { tool, path }: SourceFile): void {
  if (tool === 'backlog' || !lstatSync(file, { throwIfNoEntry: false })?.isDirectory()) return;
  const limit = sourceLimits.plansInFolder;
  if (readdirSync(file).length > limit) throw cannotRead(path, message('sources.too-many-plans', { limit }));
}

function readOrFault(root: string, source: SourceFile): Reading {
  try {
    const file = reach(root, source.path);
    refuseFolder(file, source);
    const reading = readers[source.tool](file, source);
    assertItemCount(source.path, reading.items.length);
    return reading;
  } catch (error) {
    return { items: [], faults: [faultFrom(source.path, error)] };
  }
}

function titleFromPlace({ tool, path }: SourceFile): string {
  if (tool === 'checklist') return path;
  return posix.basename(path) === 'tasks.md' ? posix.basename(posix.dirname(path)) : TOOL_NAMES[tool];
}

/** Branches that each add a task can give two the same id. The later ones get a count. */
function withUniqueIds(items: SourceItem[]): SourceItem[] {
  const uses = new Map<string, number>();
  return items.map((item) => {
    const use = (uses.get(item.id) ?? 0) + 1;
    uses.set(item.id, use);
    return use === 1 ? item : { ...item, id: `${item.id}~~${use}` };
  });
}

/** Makes a title fit a row, and keeps only the references that lead to another item. */
function tidy(item: SourceItem, ids: Set<string>): SourceItem {
  const isOther = (id: string | undefined) => id !== undefined && id !== item.id && ids.has(id);
  const broken = item.dependsOn.filter((id) => !isOther(id));
  const whole = oneLine(item.title);
  const title = shorten(whole, limits.titleCharacters);
  return {
    ...item,
    title,
    awaitsPerson: item.state === 'review' || item.awaitsPerson,
    description: title === whole ? item.description : `${whole}\n\n${item.description}`.trim(),
    parent: isOther(item.parent) ? item.parent : undefined,
    dependsOn: [...new Set(item.dependsOn)].filter(isOther),
    ...(broken.length > 0 && { brokenDependencies: broken }),
  };
}

function firstFaults({ faults }: Reading, path: string): Source['faults'] {
  const count = faults.length - sourceLimits.faults;
  if (count <= 0) return faults;
  return [...faults.slice(0, sourceLimits.faults), faultAt(path, message('sources.more-faults', { count }))];
}

const countsTowardsProgress = ({ state, isOptional }: SourceItem): boolean =>
  state === 'done' || (state !== 'dropped' && !isOptional);

/** Never throws for a bad file: what cannot be read is in `faults`. */
export function readSource(root: string, file: SourceFile): Source {
  const reading = readOrFault(root, file);
  const ids = new Set(reading.items.map(({ id }) => id));
  const items = withUniqueIds(reading.items).map((item) => tidy(item, ids));
  const done = items.filter(({ state }) => state === 'done').length;
  const total = items.filter(countsTowardsProgress).length;
  return {
    tool: file.tool,
    path: file.path,
    title: shorten(reading.title ?? titleFromPlace(file), limits.titleCharacters),
    items,
    done,
    total,
    awaitsPerson: file.tool === 'openspec' && total > 0 && done === total && reading.faults.length === 0,
    faults: firstFaults(reading, file.path),
  };
}
