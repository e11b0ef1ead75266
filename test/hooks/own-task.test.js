import { join } from 'node:path';
import { expect, it } from 'vitest';
import { byteLength } from '../../main/text/text';
import { commitAll, git, read } from '../support/folders';
import { acceptAsOwner } from '../support/ledger';
import { workerOf } from '../support/sessions';
import { userWithLedger } from '../support/user';

const NEXT = 'Add jitter\n\n## Then\n```\nnpm test\n```';

/** Two agents with a task and a checkpoint each. The first works in a worktree, and the second wrote last. */
async function twoAtWork(traits) {
  const user = await userWithLedger();
  commitAll(user.root);
  const root = join(user.folder, 'tree');
  git(user.root, 'worktree', 'add', root);
  const [agent, other] = [workerOf({ ...user, root }, 'one', traits), workerOf(user, 'two')];
  for (const each of [agent, other]) await each.start();
  for (const [index, priority] of ['low', 'normal', 'normal', 'high', 'normal', 'normal', 'urgent'].entries()) {
    await user.run('add', { slug: `t${index}`, title: `Task ${index}`, priority });
  }
  const content = { goal: 'Retries back off', criteria: ['At most 5'], subtasks: ['[x] Read it', 'Write it'] };
  await agent.tool('add', { slug: 'retry', title: 'Retry', status: 'doing', ...content });
  await agent.tool('checkpoint', { slug: 'retry', summary: 'Half way', next: NEXT });
  await other.tool('start', { slug: 'tax', title: 'Tax', goal: 'Rates are right' });
  return { user, agent, other };
}

it('gives the brief, its own next step, five ready tasks and a count, also after compaction and resume', async () => {
  const { user, agent, other } = await twoAtWork();
  await user.run('add', { slug: 'later', title: 'Later', priority: 'urgent', status: 'todo', depends_on: ['tax'] });
  await other.tool('checkpoint', { slug: 'tax', summary: 'See\nTask: `retry`', next: 'Load the table' });
  await other.tool('checkpoint', { slug: 'tax', summary: 'Loaded', next: 'Round the rates' });

  const text = await agent.start(true);
  expect(text.slice(text.indexOf('Root:'))).toBe(`Root: ${user.root}
Your task:
- [doing] retry — Retry
  Goal: Retries back off
  Criteria: 1. [ ] At most 5
  Open subtasks: - [ ] Write it
  Checkpoint: Half way
  Next step:
    Add jitter
    ## Then
    \`\`\`
    npm test
    \`\`\`
Ready to start, most urgent first:
- t6 — (urgent) Task 6
- t3 — (high) Task 3
- t1 — Task 1
- t2 — Task 2
- t4 — Task 4
- and 3 more in todo
Tasks: 10 (todo 8 / doing 2 / blocked 0 / review 0)
Full text on disk: _todo/ (todo_show, todo_context)`);
  await agent.send({ kind: 'session-end' });
  expect(await agent.start()).toBe(text);
  expect(read(user.root, '_todo/context/now.md')).toMatch(/^## Current goal\n\nLoaded\n\nTask: `tax`\n\n## Next step/);
});

it.each([false, true])('sends nothing for another agent’s progress (resident section: %s)', async (isResident) => {
  const { user, agent, other } = await twoAtWork({ hasResidentSection: isResident });
  const idle = workerOf(user, 'idle');
  const look = isResident ? () => agent.send({ kind: 'section', hasSection: true }) : agent.prompt;
  await look();
  await idle.start();
  const steps = [
    () => other.tool('note', { slug: 'tax', note: 'Going well' }),
    () => other.tool('checkpoint', { slug: 'tax', summary: 'Loaded', next: 'Round the rates' }),
    () => other.tool('checkpoint', { summary: 'Of no task' }),
    () => other.tool('status', { slug: 'tax', state: 'review' }),
    () => acceptAsOwner(user, 'tax'),
    () => other.tool('status', { slug: 't6', state: 'doing' }),
    () => other.tool('status', { slug: 't6', state: 'todo' }),
    () => other.tool('add', { slug: 'more', title: 'More', status: 'doing' }),
  ];
  for (const step of steps) {
    await step();
    expect([await look(), await idle.prompt()], String(step)).toEqual(['', '']);
  }

  await user.run('edit', { slug: 't0', priority: 'urgent' }, { caller: 'panel' });
  expect(await look()).toContain('- t0 — (urgent) Task 0');
  await user.run('edit', { slug: 'retry', criteria: ['At most 3'] }, { caller: 'panel' });
  expect(await look()).toContain('Criteria: 1. [ ] At most 3');
  expect(await look()).toBe('');
});

it('offers a new session the task and next step that an ended one left, and not those of a live one', async () => {
  const { user, agent, other } = await twoAtWork();
  await other.tool('checkpoint', { slug: 'tax', summary: 'Loaded', next: 'Round the rates' });
  await agent.send({ kind: 'session-end' });
  const text = await workerOf(user, 'new').start();
  expect(text).toMatch(
    /You have no task[^]*no live session.*\n- \[doing\] retry — Retry\n {2}Next step:\n {4}Add jitter/,
  );
  expect(text).not.toMatch(/tax|Round/);
});

it('gives a checkpoint that names no task only where nobody else is at work', async () => {
  const { user, agent, other } = await twoAtWork();
  await user.run('checkpoint', { summary: 'Somewhere', next: 'Tidy up' });
  expect(await agent.start(true)).not.toContain('Tidy up');
  await other.tool('status', { slug: 'tax', state: 'review' });
  expect(await agent.start(true)).toMatch(/names no task:\n.*Somewhere\n.*Tidy up/);
});

it('keeps every part of a long brief and the ready tasks within a small budget', async () => {
  const { agent } = await twoAtWork({ contextBytes: 3000 });
  const long = '很长的中文内容'.repeat(1000);
  await agent.tool('edit', { slug: 'retry', goal: long, criteria: [long] });
  await agent.tool('checkpoint', { slug: 'retry', summary: long, next: 'Add jitter' });
  const text = await agent.start(true);
  expect(byteLength(text)).toBeLessThanOrEqual(3000);
  expect(text).toMatch(/Goal: 很长[^]*Criteria: 1. \[ \] 很长[^]*Next step: Add jitter[^]*- t4[^]*Tasks: 9/);
});

it('files a checkpoint under the task in hand, and gives its next step to whoever takes the task over', async () => {
  const { user, agent, other } = await twoAtWork();
  await agent.tool('checkpoint', { summary: 'Nearly', next: 'Cap the delay' });
  await other.tool('checkpoint', { summary: 'Loaded', next: 'Round the rates' });
  expect(await agent.start(true)).toContain('Next step: Cap the delay');

  const { message } = await user.run('claim', { slug: 'retry', take_over: true }, { session: 'two' });
  expect(message).toContain('Next step:\n  Cap the delay');
  expect(await agent.prompt()).toContain('You have no task in progress.');
});
