import { expect, test } from 'vitest';
import { backlogTask, faultsOf, jsonLines, readFiles } from '../support/source-files';

const beads = (text) => readFiles({ '.beads/issues.jsonl': text });
const taskMaster = (value) =>
  readFiles({ '.taskmaster/tasks/tasks.json': typeof value === 'string' ? value : JSON.stringify(value) });
const link = (type, id) => ({ type, depends_on_id: id });
const unmet = (text) => ({ text, isMet: false });

test('beads gives states, priorities, criteria, links, and what waits for a person', () => {
  const source = beads(
    jsonLines(
      {
        id: 'a',
        title: 'Epic',
        status: 'in_progress',
        priority: 0,
        acceptance_criteria: '- [x] Fast\n- Safe\n  to use',
      },
      { id: 'b', title: 'Old', status: 'closed', labels: ['human'], description: null },
      {
        id: 'a.1',
        title: 'Part',
        labels: ['human'],
        priority: 4,
        description: 'Do it\n\nAcceptance criteria:\n- Works\n\nMore',
        dependencies: [link('parent-child', 'a'), link('blocks', 'b'), link('blocks', 'gone'), link('related', 'g')],
      },
      { id: 'g', title: 'Gate', status: 'deferred', issue_type: 'gate', await_type: 'human' },
      { id: 'x', title: 'Deleted', status: 'tombstone' },
      { _type: 'memory', key: 'k' },
    ),
  );
  expect(source).toMatchObject({ done: 1, total: 4, faults: [] });
  expect(source.items).toMatchObject([
    { state: 'doing', priority: 'urgent', criteria: [{ text: 'Fast', isMet: true }, unmet('Safe to use')] },
    { state: 'done', awaitsPerson: false, priority: undefined, line: 2 },
    { state: 'todo', priority: 'low', parent: 'a', dependsOn: ['b'], awaitsPerson: true, criteria: [unmet('Works')] },
    { state: 'blocked', awaitsPerson: true },
  ]);
});

test('a bad line of beads hides no other, and the newer of two versions is kept', () => {
  const version = (title, day) => jsonLines({ id: 'a', title, updated_at: `2026-01-0${day}T10:00:00.123456789+11:00` });
  const source = beads(
    `${version('Newer', 2)}=======\n\n${version('Older', 1)}${jsonLines(null, { id: 'c' }, { id: 'b', title: 'Last' })}`,
  );
  expect(source.items.map(({ title }) => title)).toEqual(['Newer', 'Last']);
  expect(faultsOf(source)).toEqual([
    '.beads/issues.jsonl:2 is not valid JSON.',
    '.beads/issues.jsonl:5 is not a task with an id and a title.',
    '.beads/issues.jsonl:6 is not a task with an id and a title.',
  ]);
});

test('Task Master keeps tags apart, and resolves both ways to name a subtask', () => {
  const subtasks = [
    { id: 1, title: 'One', testStrategy: null },
    { id: 2, title: 'Two', dependencies: [1, '1.1'] },
  ];
  const source = taskMaster({
    master: {
      tasks: [
        { id: 1, title: 'Off', status: 'cancelled', subtasks: [subtasks[0]] },
        {
          id: '2',
          title: 'On',
          status: 'review',
          priority: 'medium',
          description: 'Why',
          details: 'How',
          testStrategy: 'Run it',
          dependencies: ['1'],
          subtasks,
        },
      ],
    },
    next: {
      tasks: [
        { id: 1, title: 'A', status: 'ｄｏｎｅ' },
        { id: 2, title: 'B', status: 'in-progress', dependencies: [1] },
      ],
    },
  });
  expect(source).toMatchObject({ done: 1, total: 5, faults: [] });
  expect(source.items).toMatchObject([
    { id: '1', state: 'dropped' },
    { id: '1.1', state: 'dropped' },
    { id: '2', awaitsPerson: true, description: 'Why\n\nHow', criteria: [unmet('Run it')], dependsOn: ['1'] },
    { id: '2.1', parent: '2', priority: 'normal', criteria: [] },
    { id: '2.2', dependsOn: ['2.1', '1.1'] },
    { id: 'next:1', group: 'next' },
    { id: 'next:2', state: 'doing', dependsOn: ['next:1'] },
  ]);
});

test('Task Master without tags is read, and its faults are placed', () => {
  const source = taskMaster({ tasks: [{ id: 1, title: 'A' }, { id: 2 }, { id: 1, title: 'Same id' }], metadata: {} });
  expect(source.items.map(({ id }) => id)).toEqual(['1', '1~~2']);
  expect(faultsOf(source)).toEqual([expect.stringContaining('master.tasks[1], that is not a task')]);
  expect(faultsOf(taskMaster('{\n"master":\n<<<<<<< HEAD\n}'))).toEqual([
    '.taskmaster/tasks/tasks.json:3 is not valid JSON.',
  ]);
  expect(faultsOf(taskMaster({ master: { tasks: 3 } }))).toEqual([expect.stringContaining('has no list of tasks')]);
});

test('Backlog.md is read with and without its markers', () => {
  const marked = [
    ...[
      '## Description',
      '<!-- SECTION:DESCRIPTION:BEGIN -->',
      'Why',
      '## Inner',
      '- [ ] no criterion',
      '<!-- SECTION:DESCRIPTION:END -->',
    ],
    ...[
      '## Acceptance Criteria',
      '<!-- AC:BEGIN -->',
      '- [x] #1 Opens',
      '- [ ] #2 Shuts',
      '<!-- AC:END -->',
      '## Implementation Notes',
      '- [ ] a note',
    ],
  ].join('\n');
  const source = readFiles({
    'backlog/tasks/task-10 - B.md': backlogTask(
      'TASK-10',
      'status: In Review\npriority: high\ndependencies:\n  - TASK-002\n  - 3',
      marked,
    ),
    'backlog/tasks/task-2 - A.md': backlogTask('task-2', "status: Won't Do\nassignee: [@me]", 'Only prose\n'),
    'backlog/tasks/task-2.1 - C.md': '---\nid: task-2.1\ntitle: 1.10\nstatus: Someday\nparent_task_id: TASK-2\n---\n',
    'backlog/completed/task-3 - D.md': backlogTask('task-3', 'status: Live'),
    'backlog/archive/tasks/task-4 - E.md': backlogTask('task-4'),
    'backlog/tasks/sprint-1.md': 'Not a task',
  });
  expect(source).toMatchObject({ path: 'backlog', title: 'Backlog.md', done: 1, total: 3, faults: [] });
  expect(source.items).toMatchObject([
    { id: 'task-2', state: 'dropped', description: 'Only prose', path: 'backlog/tasks/task-2 - A.md' },
    { id: 'task-2.1', title: '1.10', state: 'todo', parent: 'task-2' },
    { id: 'task-3', state: 'done' },
    {
      id: 'task-10',
      awaitsPerson: true,
      priority: 'high',
      dependsOn: ['task-2', 'task-3'],
      description: 'Why\n## Inner\n- [ ] no criterion',
      criteria: [{ text: 'Opens', isMet: true }, unmet('Shuts')],
    },
  ]);
});

test('a bad Backlog.md task hides no other', () => {
  const source = readFiles({
    '.backlog/tasks/bug-1 - A.md': backlogTask('bug-1', 'status: a: b'),
    '.backlog/tasks/bug-2 - A.md': 'No front matter',
    '.backlog/tasks/bug-3 - A.md': backlogTask('bug-3', `notes: ${'a'.repeat(20_000)}`),
    '.backlog/tasks/bug-4 - A.md': backlogTask('bug-4'),
  });
  expect(source.items.map(({ id }) => id)).toEqual(['bug-4']);
  expect(faultsOf(source).sort()).toEqual([
    '.backlog/tasks/bug-1 - A.md has front matter that is not valid YAML, at line 4.',
    '.backlog/tasks/bug-2 - A.md is not a task with an id and a title.',
    '.backlog/tasks/bug-3 - A.md has front matter over the limit of 20000 characters.',
  ]);
});
