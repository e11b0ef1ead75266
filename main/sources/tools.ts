// The panel can use this too, so it may not use Node.
import type { Source, SourceFile, Tool } from './types';

export const TOOL_NAMES: Record<Tool, string> = {
  checklist: 'Checklist',
  openspec: 'OpenSpec',
  kiro: 'Kiro',
  'spec-kit': 'spec-kit',
  beads: 'beads',
  'task-master': 'Task Master',
  backlog: 'Backlog.md',
};

/** Many a `TODO.md` is only prose, and a new tracker is empty. Neither is worth listing. */
export const hasContent = ({ items, faults }: Source): boolean => items.length > 0 || faults.length > 0;

/** The other formats have only boxes, and no way to say that a person is awaited. */
export const canAwaitPerson = ({ tool }: SourceFile): boolean => !['checklist', 'kiro', 'spec-kit'].includes(tool);
