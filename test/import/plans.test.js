import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseSourceKey, sourceKey } from '../../main/ledger/format/source-key';
import { commitAll, filesIn, git, read, rewrite, write } from '../support/folders';
import { acceptAsOwner, SIGNED, tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { workerOf } from '../support/sessions';
import { userWithLedger } from '../support/user';
import { PLAN, projectWith, ticks } from './support';

it('tracks a plan as one task in a new ledger, and leaves the plan alone', async () => {
  const { root, run, track, show } = projectWith({ 'TODO.md': PLAN });
  expect(await track('TODO.md')).toMatchObject({ slug: 'refunds', isNew: true });
  const { task, body } = await show('refunds');
  expect(task).toMatchObject({ title: 'Refunds', state: 'todo', source: 'TODO.md' });
  expect(ticks(body.criteria)).toEqual(['x Design it', '- Build it', '- Test it']);
  expect(read(root, 'TODO.md')).toBe(PLAN);
  expect(read(root, '_todo/tasks.md')).toContain('refunds');
  expect((await run('doctor')).problems).toEqual([]);
  expect(await track('TODO.md')).toMatchObject({ slug: 'refunds', isNew: false });
});

it('tracks one box with those under it, and finds its line after the file has changed', async () => {
  const { root, run, track, show } = projectWith({ 'TODO.md': PLAN });
  const { task, body } = await show((await track('TODO.md', 'build-it')).slug);
  expect(ticks(body.criteria)).toEqual(['- Test it']);
  rewrite(root, 'TODO.md', (text) => `\n\n${text}`);
  expect(await run('source.locate', { source: task.source }, { caller: 'panel' })).toEqual({
    path: 'TODO.md',
    line: 6,
  });
  await expect(track('TODO.md', 'gone')).rejects.toThrow('has no item gone');
});

it('makes subtasks of optional boxes, and takes a started plan without a holder', async () => {
  const path = '.kiro/specs/cart/tasks.md';
  const { bring, show } = projectWith({ [path]: '- [-] 1. Add up\n- [ ]* 1.1 Fuzz it\n' });
  await bring('.kiro');
  const { task, body } = await show('cart');
  expect(task).toMatchObject({ state: 'doing', holder: undefined, startCommit: undefined });
  expect([ticks(body.criteria), ticks(body.subtasks)]).toEqual([['- Add up'], ['- Fuzz it']]);
});

it('leaves finished plans out, and puts one that waits for a person in review, unsigned', async () => {
  const done = '- [x] 1.1 All of it\n';
  const project = projectWith({
    'openspec/changes/tax/tasks.md': done,
    'specs/001-old/tasks.md': done,
    'TODO.md': 'Hi',
  });
  const { added, leftOut } = await project.bring('.');
  expect(added).toMatchObject([{ slug: 'tax', state: 'review' }]);
  expect(leftOut.map(({ why }) => why)).toEqual(['empty', 'finished']);
  expect((await project.show('tax')).task).toMatchObject({ signedVia: undefined, submission: undefined });
  await acceptAsOwner(project, 'tax');
  expect((await project.bring('openspec')).added).toEqual([]);
});

it('adds only the boxes that are new, also after the task was reworded and closed', async () => {
  const { root, run, bring, show } = projectWith({ 'TODO.md': PLAN });
  await bring('TODO.md');
  await run('brief.edit', { slug: 'refunds', brief: 'Money back\n- [ ] In my own words' });
  await run('archive', { slug: 'refunds', reason: 'Later', ...SIGNED });
  const before = filesIn(root);
  expect(await bring('TODO.md')).toMatchObject({ added: [], leftOut: [{ why: 'tracked', slug: 'refunds' }] });
  expect(filesIn(root)).toEqual(before);

  write(root, 'TODO.md', `${PLAN}- [ ] Announce it\n`);
  const [{ slug }] = (await bring('TODO.md')).added;
  expect(ticks((await show(slug)).body.criteria)).toEqual(['- Announce it']);
  expect((await bring('TODO.md')).added).toEqual([]);
});

it('creates no ledger for a preview, a refusal or nothing to add', async () => {
  const { root, bring, track } = projectWith({ 'TODO.md': PLAN, 'docs/done.md': '- [x] A\n', 'a.txt': '', 'b.md': '' });
  const { digest, ...preview } = await bring('TODO.md', { dry_run: true });
  expect(preview).toMatchObject({ isApplied: false, createsLedger: true, added: [{ slug: 'refunds', criteria: 3 }] });
  write(root, 'TODO.md', `${PLAN}- [ ] Slipped in\n`);
  await expect(bring('TODO.md', { digest })).rejects.toThrow('changed after the preview');
  expect((await bring('docs/done.md')).leftOut).toMatchObject([{ why: 'finished' }]);
  await expect(bring('a.txt')).rejects.toThrow('is not a Markdown checklist');
  await expect(track('b.md')).rejects.toThrow('no open box');
  write(root, 'TODO.md', Buffer.from(PLAN, 'utf16le'));
  await expect(bring('TODO.md')).rejects.toThrow('UTF-8');
  expect(existsSync(join(root, '_todo'))).toBe(false);
});

it.skipIf(process.platform === 'win32')('reads nothing outside the project', async () => {
  const { root, bring } = projectWith({});
  const outside = tempFolder();
  write(outside, 'TODO.md', PLAN);
  symlinkSync(join(outside, 'TODO.md'), join(root, 'TODO.md'));
  for (const path of ['TODO.md', join(outside, 'TODO.md')]) {
    await expect(bring(path)).rejects.toThrow('in its own project');
  }
});

it('reads a worktree’s own plan from a subfolder, into the shared ledger', async () => {
  const { root, show } = projectWith({ 'a.txt': '' });
  commitAll(root);
  const tree = join(tempFolder(), 'tree');
  git(root, 'worktree', 'add', tree);
  write(tree, 'tasks/todo.md', PLAN);
  const bring = () => ledgerAt(join(tree, 'tasks')).run('source.import', { root: undefined, path: 'todo.md' });
  await bring();
  expect((await show('refunds')).task.source).toBe('tasks/todo.md');
  expect(existsSync(join(tree, '_todo'))).toBe(false);
  expect((await bring()).added).toEqual([]);
});

it('adds a task once when two imports run together', async () => {
  const { bring } = projectWith({ 'TODO.md': PLAN });
  const both = await Promise.all([bring('TODO.md'), bring('TODO.md')]);
  expect(both.flatMap(({ added }) => added)).toHaveLength(1);
});

it('keeps any path and id through the key', () => {
  const address = { path: 'fix#1/100%20 "a"\\b.md', id: ' x#y\n中 ' };
  expect(sourceKey(address)).not.toMatch(/["\\\n]| $/);
  expect(parseSourceKey(sourceKey(address))).toEqual(address);
  expect(sourceKey({ path: 'TODO.md', id: '1.2' })).toBe('TODO.md#1.2');
});

it('names the other trackers at init, and tells an agent where its task came from', async () => {
  const user = await userWithLedger();
  expect((await user.run('init')).message).not.toContain('import');
  for (const path of ['TODO.md', 'openspec/changes/a/tasks.md', 'openspec/changes/b/tasks.md']) {
    write(user.root, path, PLAN);
  }
  expect((await user.run('init')).message).toContain('has other task files: TODO.md, OpenSpec (openspec).');
  await user.run('source.track', { path: 'TODO.md', id: 'build-it' });
  const agent = workerOf(user, 'one');
  expect(await agent.start()).toContain('any other tracker here still applies');
  await agent.tool('start', { slug: 'build-it' });
  const { message } = await user.run('claim', { slug: 'build-it', take_over: true }, { session: 'one' });
  expect(message).toContain('Came from:\n  TODO.md, item build-it');
  expect(await agent.start(true)).toContain('Came from: TODO.md, item build-it');
});
