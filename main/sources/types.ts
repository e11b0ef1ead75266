// The one shape in which every other tool's task files are given.
import type { Priority } from '../ledger/priority';
import type { Message } from '../text/message';

export type Tool = 'checklist' | 'openspec' | 'kiro' | 'spec-kit' | 'beads' | 'task-master' | 'backlog';

/** A plan or a tracker that has been found, and not yet read. */
export interface SourceFile {
  tool: Tool;
  /** From the repository's root, with forward slashes. A folder for Backlog.md, which has a file for each task. */
  path: string;
}

export type ItemState = 'todo' | 'doing' | 'blocked' | 'review' | 'done' | 'dropped';

export interface SourceItem {
  /** Unique in its source, and the same after other items are added, moved or ticked. */
  id: string;
  /** What a plan writes before the item's words, such as 1.3 or T012. Two items may have the same. */
  number?: string;
  title: string;
  state: ItemState;
  /** The file that holds it, from the repository's root, and its line there if that is known. */
  path: string;
  line?: number;
  /** The heading or tag that it is under. */
  group?: string;
  /** The id of the item that it is part of. */
  parent?: string;
  description: string;
  criteria: { text: string; isMet: boolean }[];
  priority?: Priority;
  /** Ids in the same source. */
  dependsOn: string[];
  /** The ids that it lists as dependencies and that name no other item, if there are any. */
  brokenDependencies?: string[];
  /** Its plan can be finished without it. */
  isOptional?: boolean;
  awaitsPerson?: boolean;
}

export interface Source extends SourceFile {
  title: string;
  items: SourceItem[];
  done: number;
  total: number;
  /** The whole plan waits for a person, as an OpenSpec change does that is all ticked and not archived. */
  awaitsPerson?: boolean;
  /** What could not be read. The rest is in `items`. */
  faults: { path: string; line?: number; reason: Message }[];
}
