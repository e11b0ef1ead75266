import { expect, it } from 'vitest';
import { write } from '../support/folders';
import { projectWith, ticks } from './support';

const TASKS = '.taskmaster/tasks/tasks.json';
const KIRO = '.kiro/specs/shop/tasks.md';
const taskMaster = (...tasks) =>
  JSON.stringify({ master: { tasks: tasks.map((task, index) => ({ id: index + 1, ...task })) } });
const outline = ({ added }) => added.map(({ slug, dependsOn }) => [slug, ...dependsOn].join(' '));

it('follows renumbered items, and adds the one that took their number', async () => {
  const { root, bring } = projectWith({ [TASKS]: taskMaster({ title: 'Cart' }, { title: 'Pay' }) });
  await bring(TASKS);
  write(root, TASKS, taskMaster({ title: 'Login', dependencies: [2] }, { title: 'Cart' }, { title: 'Pay' }));
  expect(outline(await bring(TASKS))).toEqual(['login cart']);
  expect(outline(await bring(TASKS))).toEqual([]);
});

it('knows an item with a new title or description, but not with both', async () => {
  const items = (...pairs) => taskMaster(...pairs.map(([title, description]) => ({ title, description })));
  const { root, bring } = projectWith({ [TASKS]: items(['Cart', 'a'], ['Pay', 'b'], ['Ship', 'c']) });
  await bring(TASKS);
  write(root, TASKS, items(['Basket', 'a'], ['Pay', 'more'], ['Refund', 'd']));
  expect(outline(await bring(TASKS))).toEqual(['refund']);
});

it('adds a box that repeats earlier words, and none that was only renumbered', async () => {
  const { root, bring, show } = projectWith({ 'TODO.md': '- [ ] Task 1: Cart\n- [ ] Test it\n' });
  await bring('TODO.md');
  write(root, 'TODO.md', '- [ ] Task 1: Pay\n- [ ] Test it\n- [x] Task 2: Cart\n- [x] Test it\n');
  const { added } = await bring('TODO.md');
  expect(ticks((await show(added[0].slug)).body.criteria)).toEqual(['- Task 1: Pay', '- Test it']);
});

it('follows a tracked box, and does not import the boxes inside it again', async () => {
  const { root, run, bring, track, show } = projectWith({ [KIRO]: '- [ ] 1. Cart\n- [ ] 1.1 Totals\n' });
  await track(KIRO, '1');
  write(root, KIRO, '- [ ] 1. Login\n- [ ] 2. Cart\n- [ ] 2.1 Totals\n');
  expect(await track(KIRO, '2')).toMatchObject({ slug: 'cart', isNew: false });
  expect(await run('source.locate', { source: `${KIRO}#1` }, { caller: 'panel' })).toEqual({ path: KIRO, line: 2 });
  const { added } = await bring(KIRO);
  expect(ticks((await show(added[0].slug)).body.criteria)).toEqual(['- Login']);
});
