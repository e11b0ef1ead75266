import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { commitAll, git, read } from '../support/folders';
import { newLedger, taskOf, tempFolder } from '../support/ledger';
import { originalPlugin } from '../support/original-plugin';

const OWNER = { caller: 'panel' };

async function sentBack(text) {
  const ledger = await newLedger();
  await ledger.run('add', { slug: 'a', title: 'A', status: 'review' });
  await ledger.run('send-back', { slug: 'a', text }, OWNER);
  return { ...ledger, original: originalPlugin(ledger.root) };
}

it('keeps a line of feedback in parentheses through the original’s next note', async () => {
  const text = 'Two things\n(the second matters more)\n（第二点更重要）';
  const ledger = await sentBack(text);
  ledger.original.note('a', 'On it');
  expect((await taskOf(ledger, 'a')).feedback.text).toBe(text);
});

it('does not bring feedback back once the original has resubmitted the task', async () => {
  const ledger = await sentBack('Fix the rounding');
  ledger.original.status('a', 'blocked');
  expect((await ledger.run('snapshot')).snapshot).toContain('Feedback recorded');

  ledger.original.status('a', 'review');
  ledger.original.status('a', 'doing');
  expect((await taskOf(ledger, 'a')).feedback).toBeUndefined();
  expect((await ledger.run('snapshot')).snapshot).not.toContain('Feedback recorded');

  ledger.original.status('a', 'review');
  await ledger.run('send-back', { slug: 'a', text: 'Once more' }, OWNER);
  expect((await taskOf(ledger, 'a')).feedback.text).toBe('Once more');
});

it.each([
  ['Say "hi"', undefined],
  ['It\'s "odd" in C:\\new', undefined],
  ['Plain', 'Escape \\" in "JSON"'],
])('keeps %s and %s however often the original escapes them', async (title, description) => {
  const ledger = await newLedger();
  const { root, run } = ledger;
  const files = ['src\\a.ts'];
  await run('add', { slug: 'a', title, description, files });
  const original = originalPlugin(root);
  const sizes = new Set();

  for (let round = 0; round < 3; round++) {
    for (const state of ['blocked', 'todo', 'blocked']) original.status('a', state);
    expect(await taskOf(ledger, 'a')).toMatchObject({ title, description, files });
    await run('status', { slug: 'a', state: 'todo' });
    expect(read(root, '_todo/tasks.md')).toContain(`— ${description ?? title} →`);
    sizes.add(read(root, '_todo/tasks/a.md').length);
  }
  expect(sizes.size).toBe(1);
});

it('writes a long list and a quoted title so that the original reads them right', async () => {
  const { root, run } = await newLedger();
  const files = ['src/billing/refunds/partial.ts', 'src/billing/refunds/partial.test.ts', 'docs/billing/refunds.md'];
  await run('add', { slug: 'a', title: 'Say "hi"', files });
  expect(originalPlugin(root).keysOf('a')).toMatchObject({ title: 'Say "hi"', files });
});

it('makes an archive folder that a clone has too', async () => {
  const { root } = await newLedger();
  commitAll(root);
  const clone = tempFolder();
  git(clone, 'clone', root, '.');
  expect(existsSync(join(clone, '_todo/archived'))).toBe(true);
});

it('keeps a claim, a question and a submission through the original’s writes', async () => {
  const ledger = await newLedger({ home: tempFolder(), session: 'one' });
  const original = originalPlugin(ledger.root);
  commitAll(ledger.root);
  const claim = { branch: 'main', holder: { session: 'one' } };

  await ledger.run('claim', { slug: 'a', title: 'A' });
  await ledger.run('ask', { slug: 'a', question: 'Which?\n(either will do)', options: ['This, "too"', 'That'] });
  original.note('a', 'Waiting');
  const question = { text: 'Which?\n(either will do)', options: ['This, "too"', 'That'] };
  expect(await taskOf(ledger, 'a')).toMatchObject({ ...claim, question });

  await ledger.run('submit', { slug: 'a', summary: 'Done\n(all of it)' });
  original.note('a', 'One more thing');
  expect(await taskOf(ledger, 'a')).toMatchObject({ ...claim, submission: 'Done\n(all of it)' });
  original.status('a', 'todo');
  expect((await taskOf(ledger, 'a')).holder).toBeUndefined();
});
