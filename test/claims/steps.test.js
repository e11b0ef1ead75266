import { describe, expect, it } from 'vitest';
import { filesIn, read } from '../support/folders';
import { taskOf } from '../support/ledger';
import { userWithLedger } from '../support/user';

const OWNER = { caller: 'terminal' };

async function withBrief() {
  const user = await userWithLedger();
  const brief = { goal: 'Refunds work', criteria: ['Partial', 'Never too much', 'Logged'], subtasks: ['[x] API'] };
  await user.run('add', { slug: 'refund', title: 'Refunds', ...brief });
  return user;
}

describe('starting', () => {
  it('gives the brief and the owner’s pending words', async () => {
    const { run } = await withBrief();
    await run('submit', { slug: 'refund', summary: 'First try', met: ['1'] });
    await run('send-back', { slug: 'refund', text: 'Cover a second refund' }, OWNER);

    const { message } = await run('claim', { slug: 'refund' });
    expect(message).toMatch(
      /^Started refund\.\nThe owner \(from the terminal\) sent refund back.*\n\s+Cover a second refund\n/,
    );
    expect(message).toContain('Goal:\n  Refunds work\nAcceptance criteria:\n  1. [x] Partial\n  2. [ ] Never too much');
    expect(message).toMatch(/Subtasks:\n {2}- \[x\] API\nLast progress:\n {2}\S+ First try$/);
  });

  it('fills in what a brief lacks, and overwrites nothing', async () => {
    const { run } = await userWithLedger();
    await run('add', { slug: 't', title: 'The owner’s', goal: 'Their goal' });
    const first = await run('claim', { slug: 't', title: 'Mine', goal: 'My goal', criteria: ['One'] });
    const second = await run('claim', { slug: 't', criteria: ['Other'] });

    expect([first.unused, second.unused]).toEqual([['title', 'goal'], ['criteria']]);
    expect(second.brief).toMatchObject({
      title: 'The owner’s',
      goal: 'Their goal',
      criteria: { items: [{ text: 'One' }] },
    });
  });

  it('adds a new task, but not for a slip or a closed task', async () => {
    const { run, attempt } = await withBrief();
    expect((await attempt('claim', { slug: 'refnud' })).message).toContain('Did you mean refund?');
    expect(await run('claim', { slug: 'refunds', title: 'More' })).toMatchObject({ isNew: true, state: 'doing' });
    await run('complete', { slug: 'refunds', evidence: 'Done', signoff: 'Close it' });
    expect((await attempt('claim', { slug: 'refunds', title: 'More' })).ok).toBe(false);
  });
});

describe('asking', () => {
  const question = {
    text: 'Which?\n\n## Not a heading\n- a point\n- Option: not one',
    options: ['A, or "B"', '(none)'],
  };
  const ask = ({ run }) => run('ask', { slug: 'refund', question: question.text, options: question.options });

  it('keeps the question as data, reaches the Inbox, and returns the task to its holder', async () => {
    const user = await withBrief();
    await user.run('add', { slug: 'other', title: 'Other' });
    await user.run('edit', { slug: 'refund', blocker: 'An older blocker', depends_on: ['other'] });
    await ask(user);
    await ask(user);

    const asked = await user.run('show', { slug: 'refund' });
    expect(asked.task.question).toEqual(question);
    expect(asked.body.progress.map(({ text }) => text)).toEqual(['Was blocked: An older blocker']);
    expect((await user.run('inbox')).blocked).toMatchObject([
      { slug: 'refund', blocker: expect.stringMatching(/^Which\?/) },
    ]);

    await user.run('complete', { slug: 'other', evidence: 'Done', signoff: 'Close it' });
    await user.run('answer', { slug: 'refund', text: 'A' }, OWNER);
    expect(await taskOf(user, 'refund')).toMatchObject({
      state: 'doing',
      question: undefined,
      holder: asked.task.holder,
    });
  });

  it('moves a question to Progress when the agent goes on without an answer', async () => {
    const user = await withBrief();
    await ask(user);
    expect((await user.run('claim', { slug: 'refund' })).message).toMatch(/left the owner’s Inbox.*\n {2}Which\?/);
    await user.run('status', { slug: 'refund', state: 'blocked' });

    const { task, body } = await user.run('show', { slug: 'refund' });
    expect([task.question, body.blocker]).toEqual([undefined, '']);
    expect(body.progress[0].text).toContain('Which?');
  });
});

describe('submitting', () => {
  it('records the submission once, and ticks criteria by number or by text', async () => {
    const user = await withBrief();
    const input = { slug: 'refund', summary: 'It works.\n\n## Checks\n- 14 pass', met: ['1', 'logged'] };
    expect((await user.run('submit', input)).message).toBe('refund is in review. Criteria not ticked: 2.');
    await user.run('submit', { ...input, met: ['1, 2'] });
    await user.run('note', { slug: 'refund', note: 'Submitted for review: not really' });

    const { task, body } = await user.run('show', { slug: 'refund' });
    expect([task.state, task.submission]).toEqual(['review', input.summary]);
    expect(body.progress.map(({ text }) => text)).toEqual([input.summary, 'Submitted for review: not really']);
    expect(body.criteria.items.map(({ done }) => done)).toEqual([true, true, true]);
  });

  it.each(['404', '2. 404', '2. [ ] 404'])('ticks a criterion that met names as "%s"', async (name) => {
    const { run } = await userWithLedger();
    await run('claim', { slug: 't', criteria: ['200', '404'] });
    expect((await run('submit', { slug: 't', summary: 'Done', met: [name] })).unmet).toEqual([1]);
  });

  it('does not take an earlier summary for that of a later review', async () => {
    const user = await withBrief();
    await user.run('submit', { slug: 'refund', summary: 'First try' });
    await user.run('send-back', { slug: 'refund', text: 'Again' }, OWNER);
    await user.run('status', { slug: 'refund', state: 'review' });

    expect((await taskOf(user, 'refund')).submission).toBeUndefined();
    expect(read(user.root, '_todo/tasks/refund.md')).toContain('First try');
  });

  it.each(['0', '4', '1,9', '1. Logged', 'No such words'])('changes nothing when met has "%s"', async (name) => {
    const { root, attempt } = await withBrief();
    const before = filesIn(root);
    expect((await attempt('submit', { slug: 'refund', summary: 'Done', met: ['2', name] })).code).toBe('not-found');
    expect(filesIn(root)).toEqual(before);
  });
});
