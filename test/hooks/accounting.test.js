import { join } from 'node:path';
import { expect, it } from 'vitest';
import { commitAll, git, read, write } from '../support/folders';
import { workerOf } from '../support/sessions';
import { userWithLedger } from '../support/user';

const WARNING = /^⚠ 3 calls changed files/;

async function twoAgents() {
  const user = await userWithLedger();
  const [agent, other] = [workerOf(user, 'one'), workerOf(user, 'two')];
  for (const each of [agent, other]) await each.prompt();
  return { user, agent, other };
}

async function thrice(step) {
  return [await step(), await step(), await step()].join('');
}

it.each([
  ['ls -la', false],
  ['git log --oneline | head', false],
  ['rg "a > b" src 2>&1', false],
  ['cat a.txt > /dev/null', false],
  ["sed -n '1,5p' a.ts", false],
  ['grep -rn "rm -rf" .', false],
  ['npm test > ../test.log', false],
  ['git apply --check fix.patch', false],
  ['echo a > "$OUT"', false],
  ["cat > a.ts <<'END'\ntext\nEND", true],
  ["cd src && sed -i 's/a/b/' a.ts", true],
  ['rm -f old.ts', true],
  ['git mv a.ts b.ts', true],
  ['patch -p1 < fix.patch', true],
])('takes %j for a write: %s', async (command, isWrite) => {
  const { agent } = await twoAgents();
  expect(WARNING.test(await thrice(() => agent.shell(command)))).toBe(isWrite);
});

it('counts no call that failed', async () => {
  const { agent } = await twoAgents();
  const call = { kind: 'shell', command: 'rm a', description: '', language: 'bash', folder: '' };
  expect(await thrice(() => agent.after(call, true))).toBe('');
});

it('does not warn a session while its own task is in doing', async () => {
  const { user, agent, other } = await twoAgents();
  await agent.tool('start', { slug: 'a', title: 'A' });
  expect(await thrice(agent.edit)).toBe('');
  expect(await thrice(other.edit)).toMatch(WARNING);
  expect(await agent.start(true)).not.toContain('⚠');

  await user.run('status', { slug: 'a', state: 'todo' }, { caller: 'panel' });
  expect(await agent.edit()).toMatch(/^⚠ 4 calls/);
});

it('starts counting again at its own ledger write, and at nobody else’s', async () => {
  const { user, agent, other } = await twoAgents();
  const othersNote = () => other.tool('note', { note: 'Mine' });
  for (const reading of [() => agent.tool('list', {}), () => agent.shell('ledgerbar list --status doing')]) {
    await agent.edit();
    await othersNote();
    await reading();
  }
  await othersNote();
  await agent.prompt();
  expect(await agent.edit()).toMatch(WARNING);
  await othersNote();
  expect(await thrice(agent.edit)).toBe('');

  await user.run('note', { note: 'Caught up' });
  await agent.shell('ledgerbar note "Caught up"');
  expect(await thrice(agent.edit)).toMatch(WARNING);
});

it('knows a task that was claimed by a command', async () => {
  const { user, agent } = await twoAgents();
  await user.run('claim', { slug: 'a', title: 'A' });
  await agent.shell('ledgerbar claim a A');
  expect(await thrice(agent.edit)).toBe('');
});

it('does not credit a turn with another agent’s progress', async () => {
  const { user, agent, other } = await twoAgents();
  await other.tool('add', { slug: 'b', title: 'B', status: 'doing' });
  await thrice(agent.edit);
  await agent.send({ kind: 'turn-end', reply: '' });
  await other.tool('status', { slug: 'b', state: 'review' });
  await thrice(other.edit);
  await other.send({ kind: 'turn-end', reply: '' });
  expect(read(user.root, '_todo/context/log.md').match(/(?<=class\); ).*/g)).toEqual([
    'no ledger update this turn (any)',
    'state advanced 2x (any)',
  ]);
});

it('counts the changes in a worktree, whose ledger is elsewhere', async () => {
  const user = await userWithLedger();
  commitAll(user.root);
  const root = join(user.folder, 'tree');
  git(user.root, 'worktree', 'add', root);
  const agent = workerOf({ ...user, root }, 'one');
  await agent.prompt();
  expect(await thrice(() => agent.shell('touch a.ts'))).toMatch(WARNING);
  write(root, 'code.ts', 'edited');
  await thrice(agent.edit);
  expect((await user.run('inbox')).stale).toMatchObject([{ reason: 'behind', edits: 3 }]);
});
