// Where each tool keeps its tasks. No task file is opened here, and no parser is loaded.
import { type Dirent, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ignoring, MISSING } from '../fs/errors';
import { unlessFailed } from '../text/refusal';
import { BACKLOG_CONFIG, configuredBacklogFolder } from './backlog-folder';
import { sourceLimits } from './limits';
import type { SourceFile, Tool } from './types';

interface Location {
  tool: Tool;
  /** The names from the root down to a task file. */
  steps: (string | RegExp)[];
  /** Its first folder has a name that projects also use for other things. */
  hasCommonName?: boolean;
  /** The folder that is the source, where each task has a file of its own. */
  top?: string;
}

const TODO = /^todo\.md$/i;
const ANY_FOLDER = /^[^.]/;
const NOT_ARCHIVE = /^(?!archive$)[^.]/;

/** Backlog.md names a task's file after its id, such as `task-29.2 - Title.md`. The prefix is a setting. */
export const BACKLOG_TASK = /^(task-\d.*|\p{L}+-[\d.]+ - .*)\.md$/iu;
export const BACKLOG_FOLDERS = ['tasks', 'completed'];

const backlogIn = (top: string): Location[] =>
  BACKLOG_FOLDERS.map((folder) => ({
    tool: 'backlog',
    steps: [...top.split('/'), folder, BACKLOG_TASK],
    hasCommonName: true,
    top,
  }));

const LOCATIONS: Location[] = [
  { tool: 'checklist', steps: [TODO] },
  { tool: 'checklist', steps: ['tasks', TODO], hasCommonName: true },
  { tool: 'openspec', steps: ['openspec', 'changes', NOT_ARCHIVE, 'tasks.md'] },
  { tool: 'kiro', steps: ['.kiro', 'specs', ANY_FOLDER, 'tasks.md'] },
  { tool: 'spec-kit', steps: ['specs', /^\d{3,}-/, 'tasks.md'], hasCommonName: true },
  { tool: 'beads', steps: ['.beads', 'issues.jsonl'] },
  { tool: 'task-master', steps: ['.taskmaster', 'tasks', 'tasks.json'] },
  ...['backlog', '.backlog'].flatMap(backlogIn),
];

const locationsWith = (backlogFolder: string | undefined): Location[] =>
  backlogFolder === undefined ? LOCATIONS : [...LOCATIONS, ...backlogIn(backlogFolder)];

const matches = (step: string | RegExp | undefined, name: string): boolean =>
  step instanceof RegExp ? step.test(name) : step === name;

const byName = (a: Dirent, b: Dirent): number => (a.name < b.name ? -1 : 1);

/** Undefined for a folder that cannot be listed. */
const entriesIn = (folder: string): Dirent[] | undefined =>
  unlessFailed(() => ignoring(MISSING, () => readdirSync(folder, { withFileTypes: true })) ?? []);

/** One look at a repository, for a caller that needs both `findSources` and `foldersToWatch`. */
export function surveySources(root: string): { sources: SourceFile[]; folders: string[]; backlogFolder?: string } {
  const listings = new Map([['', entriesIn(root)]]);
  const sources = new Map<string, SourceFile>();

  function add({ tool, top }: Location, found: string): void {
    const path = top ?? found;
    sources.set(path, { tool, path });
  }

  /** A folder that is not looked into, or not to its end, is given as a source, so that reading it says why. */
  function addObstacle(location: Location, folder: string): void {
    const mayBeUnrelated = folder === '' || (location.hasCommonName && !folder.includes('/'));
    if (!mayBeUnrelated) add(location, folder);
  }

  function descend(location: Location, folder: string, depth: number): void {
    if (!listings.has(folder)) listings.set(folder, entriesIn(join(root, folder)));
    const entries = listings.get(folder);
    if (!entries) return addObstacle(location, folder);
    const matching = entries.filter(({ name }) => matches(location.steps[depth], name)).sort(byName);
    const isLastStep = depth === location.steps.length - 1;
    if (!isLastStep && matching.length > sourceLimits.plansInFolder) add(location, folder);
    for (const entry of matching.slice(0, sourceLimits.plansInFolder)) {
      const path = posix.join(folder, entry.name);
      if (isLastStep) add(location, path);
      else if (entry.isDirectory()) descend(location, path, depth + 1);
      else if (entry.isSymbolicLink()) addObstacle(location, path);
    }
  }

  const hasConfig = listings.get('')?.some(({ name }) => name === BACKLOG_CONFIG);
  const backlogFolder = hasConfig ? configuredBacklogFolder(root) : undefined;
  for (const location of locationsWith(backlogFolder)) descend(location, '', 0);
  return { sources: [...sources.values()], folders: [...listings.keys()], backlogFolder };
}

/** The plans and trackers of a repository. Archived OpenSpec changes are left out. */
export const findSources = (root: string): SourceFile[] => surveySources(root).sources;

/**
 * The existing folders in which a source can appear or change, from the root, which is `''`. Watch each without its
 * subfolders, and ask again after a change.
 */
export const foldersToWatch = (root: string): string[] => surveySources(root).folders;

/** Whether a change at this path, from the root and with forward slashes, can add, alter or remove a source. */
export function concernsSources(path: string, backlogFolder?: string): boolean {
  if (path === BACKLOG_CONFIG) return true;
  const names = path.split('/');
  return locationsWith(backlogFolder).some(({ steps }) => names.every((name, depth) => matches(steps[depth], name)));
}
