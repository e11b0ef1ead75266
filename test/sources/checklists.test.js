import { expect, test } from 'vitest';
import { faultsOf, readFiles } from '../support/source-files';

const plan =
  (path) =>
  (...lines) =>
    readFiles({ [path]: lines.join('\n') });
const todo = plan('TODO.md');
const openSpec = plan('openspec/changes/add-refunds/tasks.md');
const kiro = plan('.kiro/specs/cart/tasks.md');
const specKit = plan('specs/001-search/tasks.md');
const each = ({ items }, key) => items.map((item) => item[key]);

test('only real boxes are tasks', () => {
  const source = todo(
    ...['---', 'steps:', '- [ ] in front matter', '---'],
    ...['```md', '- [ ] in a fence', '```', '<!--', '- [ ] in a comment', '-->'],
    ...[
      '- [P] a legend',
      '- [x](https://example.com)',
      '- [1] a footnote',
      '- [ ] <!-- a blank -->',
      '',
      '[ ] prose',
      '',
    ],
    ...['<details>', '* [X] one', '', '1. [] two', '', '## More', '', '      + [ ] three', '', '> - [ x] four'],
  );
  expect(each(source, 'title')).toEqual(['one', 'two', 'three', 'four']);
  expect(source).toMatchObject({ done: 2, total: 4, faults: [] });
});

test('an item keeps the number that its plan gives it, also where two have the same', () => {
  expect(each(openSpec('- [ ] 1.3 One', '- [ ] 1.3 Two', '- [ ] Three'), 'number')).toEqual(['1.3', '1.3', undefined]);
  expect(specKit('- [ ] T012 [P] Index').items).toMatchObject([{ number: 'T012', title: 'Index' }]);
});

test('an item has its words, details, heading, priority and parent', () => {
  const source = todo(
    ...[
      '# Launch',
      '## High priority',
      '- [ ] **Task 1** move src/**/*.ts',
      '  and __init__.py',
      '  Verify: it builds',
    ],
    ...['  - a detail', '  - [x] Child', '    - its detail', '- [ ] ~~Not wanted~~', '- [!] Stuck'],
  );
  expect(source).toMatchObject({ title: 'Launch', done: 1, total: 3 });
  expect(source.items).toMatchObject([
    { title: 'Task 1 move src/**/*.ts and __init__.py', description: 'Verify: it builds\n- a detail', line: 3 },
    { parent: source.items[0].id, description: '- its detail', group: 'High priority', priority: 'high' },
    { state: 'dropped', parent: undefined },
    { state: 'blocked' },
  ]);
});

test('a box is found however it is indented or numbered', () => {
  const source = todo(
    'Steps:',
    '2. [x] A',
    '\t\t- [ ] B',
    '\t\t  ```',
    '\t\t  - [ ] code',
    '\t\t  ```',
    '\t\t- [ ] C',
    '-[ ] D',
  );
  expect(each(source, 'title')).toEqual(['A', 'B', 'C', 'D']);
  expect(each(source, 'parent')).toEqual([undefined, 'a', 'a', undefined]);
});

test('text from a web page or a terminal keeps its boxes', () => {
  const source = todo('-\u00A0[\u00A0]\u00A0Pasted', '\x1b[31m- [x] Piped\x1b[0m');
  expect(source).toMatchObject({ done: 1, items: [{ title: 'Pasted' }, { title: 'Piped' }] });
});

test('ids are unique, and outlast ticking, moving and adding', () => {
  const before = todo('## A', '- [ ] 1. Build', '- [ ] Test', '## B', '- [ ] Test', '- [ ] Test');
  const after = todo('## A', '- [ ] New', '- [x] Test', '## C', '- [ ] Test', '- [x] 7. Build', '## B', '- [ ] Test');
  expect(each(before, 'id')).toEqual(['build', 'test', 'test~b', 'test~b~~2']);
  expect(each(after, 'id')).toEqual(['new', 'test', 'test~c', 'build', 'test~b']);
});

test('only an OpenSpec change that is all ticked waits for a person', () => {
  expect(openSpec('# Tasks', '- [x] 1.1 路由')).toMatchObject({
    title: 'add-refunds',
    awaitsPerson: true,
    items: [{ id: '1.1', title: '路由' }],
  });
  const others = [
    openSpec('- [x] 1.1 A', '  - [ ] 1.1.1 B'),
    openSpec('- [x] 1.1 A', '- [w] 1.2 B'),
    openSpec('Soon'),
    specKit('- [x] T001 A'),
  ];
  expect(others.map(({ awaitsPerson }) => awaitsPerson)).toEqual([false, false, false, false]);
});

test.each(['```', '<!--'])(
  'a %s that is never closed is named, and the change is not taken for finished',
  (opening) => {
    const source = openSpec('- [x] 1.1 A', '', opening, '- [ ] 1.2 B');
    expect(source.awaitsPerson).toBe(false);
    expect(faultsOf(source)).toEqual([expect.stringContaining('tasks.md:3 opens a code fence or a comment')]);
  },
);

test('Kiro has started and optional items, and children that are not indented', () => {
  const source = kiro(
    '- [-] 1. Cart',
    '- [x]* 1.1 Model',
    '- [ ]\\* 1.2 Tests',
    '  - [ ] Edge cases',
    '- [~] 2. *Queued*',
  );
  expect(each(source, 'state')).toEqual(['doing', 'done', 'todo', 'todo', 'todo']);
  expect(each(source, 'parent')).toEqual([undefined, '1', '1', '1.2', undefined]);
  expect(source).toMatchObject({ title: 'cart', done: 1, total: 3 });
});

test('spec-kit gives ids, and the dependencies that an item names', () => {
  const source = specKit(
    '# Tasks: Search',
    '- [x] T001 [P] [US1] Index',
    '- [ ] T002 B',
    '- [ ] T003 C',
    '- [ ] T004 D (depends on T001-T003, T099)',
    '- T002 blocks T003',
  );
  expect(source).toMatchObject({ title: 'Search', total: 4 });
  expect(source.items[0]).toMatchObject({ id: 'T001', title: 'Index' });
  expect(source.items[3].dependsOn).toEqual(['T001', 'T002', 'T003']);
});

test('a spec-kit plan with ids and no boxes is all to do', () => {
  const source = specKit(
    '- T001 [P] Index',
    '- T002 Query',
    '## Order',
    '- T001 blocks T002',
    '- T001, T002 are small',
  );
  expect(each(source, 'title')).toEqual(['Index', 'Query']);
  expect(source).toMatchObject({ done: 0, total: 2 });
});

test('a title that is too long is whole in the description', () => {
  const [item] = todo(`- [ ] ${'a'.repeat(1500)}`).items;
  expect([item.title.length, item.description.length]).toEqual([1000, 1500]);
});
