import { findSources } from '../../main/sources/find';
import { readSource } from '../../main/sources/read';
import { wordMessage } from '../../main/text/message';
import { write } from './folders';
import { tempFolder } from './ledger';

export function folderWith(files) {
  const root = tempFolder();
  for (const [path, content] of Object.entries(files)) write(root, path, content);
  return root;
}

export const sourcesIn = (root) => findSources(root).map((file) => readSource(root, file));
export const readFiles = (files) => sourcesIn(folderWith(files))[0];
export const faultsOf = ({ faults }) => faults.map(({ reason }) => wordMessage(reason));
export const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
export const backlogTask = (id, more = '', body = '') => `---\nid: ${id}\ntitle: Task ${id}\n${more}\n---\n${body}`;

/** A source of each tool, half done. */
export const EVERY_TOOL = {
  'TODO.md': '# Launch\n\n## Site\n\n- [x] Buy the domain\n- [ ] Write the café page\n  Verify: it loads\n',
  'openspec/changes/add-refunds/tasks.md': '## 1. API\n\n- [x] 1.1 Add the route\n- [ ] 1.2 Log refunds\n',
  '.kiro/specs/cart/tasks.md': '# Implementation Plan\n\n- [x] 1. Model\n  - _Requirements: 1.1_\n- [-] 2. View\n',
  'specs/001-search/tasks.md': '# Tasks: Search\n\n- [X] T001 [P] Index\n- [ ] T002 [US1] Query\n',
  '.beads/issues.jsonl': jsonLines(
    { id: 'shop-1', title: 'Taxes', status: 'closed', priority: 1 },
    { id: 'shop-2', title: 'Pick a carrier', status: 'open', labels: ['human'] },
  ),
  '.taskmaster/tasks/tasks.json': `${JSON.stringify(
    {
      master: {
        tasks: [
          { id: 1, title: 'Set up', status: 'done' },
          { id: 2, title: 'Deploy', dependencies: [1] },
        ],
      },
    },
    null,
    2,
  )}\n`,
  'backlog/completed/task-1 - Logo.md': backlogTask('TASK-1', 'status: Done'),
  'backlog/tasks/task-2 - Menu.md': backlogTask(
    'TASK-2',
    'status: To Do',
    '\n## Acceptance Criteria\n\n- [ ] #1 Opens\n',
  ),
};
