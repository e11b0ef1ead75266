import { findSources } from '../../sources/find';
import { TOOL_NAMES } from '../../sources/tools';

/** The sentences that tell of a project's other trackers, or nothing. A tool with many plans is named once. */
export function otherTrackersNotice(root: string): string {
  const names = findSources(root).map(({ tool, path }) =>
    tool === 'checklist' ? path : `${TOOL_NAMES[tool]} (${tool === 'backlog' ? path : path.replace(/\/.*/s, '')})`,
  );
  if (names.length === 0) return '';
  const list = [...new Set(names)].join(', ');
  return ` This project has other task files: ${list}. They are left as they are; "ledgerbar import <path>" makes ledger tasks from them.`;
}
