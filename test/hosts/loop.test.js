// The one scenario that every host passes. A new host needs a setup in hosts.js and a driver in drivers.js.
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checksOf } from '../../main/review/checks/of-task';
import { authorsOf } from '../support/agents-at-work';
import { commitAll, read, write } from '../support/folders';
import { taskOf } from '../support/ledger';
import { numbered } from '../support/review';
import { DRIVERS } from './drivers';
import { connectedHost } from './hosts';

const NOT_THE_OWNERS = /That sign-off is not in the owner/g;

describe.each(Object.keys(DRIVERS))('%s', { timeout: 180_000 }, (name) => {
  const { create, replace, shell, listTask } = DRIVERS[name];

  it('gets context, is guarded, has its checks recorded, and is signed off by the owner alone', async () => {
    const host = await connectedHost(name, ...(listTask ? ['--task-list'] : []));
    const { run, say, ours, root, home } = host;
    const complete = (signoff) => ours('todo_complete', { slug: 'webhook', evidence: 'It works', signoff });
    const sendBack = (text) => run('send-back', { slug: 'webhook', text }, { caller: 'panel' });
    const submit = ours('todo_submit', { slug: 'webhook', summary: 'It retries' });
    write(root, 'test.sh', 'echo "All tests pass"; exit $1\n');
    write(root, 'finish.sh', `'${home}/bin/ledgerbar' complete webhook --evidence Works --signoff "$1"\n`);
    await run('add', { slug: 'earlier', title: 'Keep {{braces}} 和中文', status: 'doing' });

    const first = await say('Fix the webhook', [
      ours('todo_start', { slug: 'webhook', title: 'Fix the webhook' }),
      ...create(join(root, '_todo/archived/forged.md'), 'Done'),
      ...['sh test.sh 0', 'sh test.sh 3', 'sh test.sh 4 | tail -1'].map(shell),
      ...(listTask ? [listTask('Add jitter')] : []),
      submit,
      // These words are in the context, which a host may put in front of the prompt.
      complete('never invent a sign-off'),
      // The owner writes while the agent is saying its last words, so that only the turn's end can deliver them.
      { text: 'Submitted.', before: () => sendBack('Retry on 502 and ship it') },
      submit,
      complete('ship it'),
      shell('sh finish.sh "ship it"'),
    ]);
    expect(first.turns[0]).toMatch(/never invent a sign-off.*\[doing\] earlier — Keep \{\{braces\}\} 和中文/);
    expect(() => read(root, '_todo/archived/forged.md')).toThrow('ENOENT');
    const checks = checksOf({ home, root, slug: 'webhook', now: Date.now() });
    expect(checks.map(({ outcome }) => outcome)).toEqual(['passed', 'failed', 'unknown']);
    if (listTask) {
      expect((await run('parked.list')).items).toMatchObject([{ title: 'Add jitter', source: 'todowrite' }]);
    }
    expect(first.turns.at(-4)).toContain('Retry on 502 and ship it');
    expect(first.turns.at(-1).match(NOT_THE_OWNERS)).toHaveLength(3);
    expect((await taskOf(host, 'webhook')).state).toBe('review');

    await sendBack('Retry on 503 too');
    const second = await say('That is fine now, close it', [shell('sh finish.sh "close it"')], true);
    expect(second.turns[0]).toMatch(/The owner \(from the panel\) sent \S+ back.*:\\n {2}Retry on 503 too/);
    expect(read(root, '_todo/archived/webhook.md')).toContain('signed_via: "agent"');

    await run('add', { slug: 'refund', title: 'Refunds', status: 'review' });
    await say('Refunds look good', [
      ours('todo_complete', { slug: 'refund', evidence: 'Works', signoff: 'look good' }),
    ]);
    expect(read(root, '_todo/archived/refund.md')).toContain('signed_via: "agent"');

    await run('disconnect', { host: name });
    expect((await say('Hello')).turns[0]).not.toMatch(/never invent a sign-off|todo_checkpoint/);
  });

  it('has the lines of two sessions in one checkout told apart', async () => {
    const { run, say, ours, root } = await connectedHost(name);
    write(root, 'shared.txt', numbered(20));
    write(root, 'finish.sh', 'echo generated > generated.txt\n');
    commitAll(root);
    const start = (slug) => ours('todo_add', { slug, title: slug, status: 'doing' });

    await say('Do the first', [
      ...create(join(root, 'early.txt'), 'before the start'),
      start('first'),
      ...replace(join(root, 'shared.txt'), 'line 3', 'first’s'),
    ]);
    await say('Do the second', [
      start('second'),
      ...replace(join(root, 'shared.txt'), 'line 15', 'second’s'),
      ...create(join(root, 'second.txt'), 'new'),
      shell('sh finish.sh'),
    ]);

    const authors = (slug) => authorsOf({ run, now: Date.now }, slug);
    expect(await authors('first')).toEqual({
      'early.txt': ['own', '+before the start own'],
      'shared.txt': ['shared', '-line 3 own', '+first’s own', '-line 15 second', '+second’s second'],
      'generated.txt': ['unknown', '+generated unknown'],
      'second.txt': ['other', '+new second'],
    });
    expect(await authors('second')).toEqual({
      'early.txt': ['earlier', '+before the start earlier'],
      'shared.txt': ['own', '-line 3 earlier', '+first’s earlier', '-line 15 own', '+second’s own'],
      'generated.txt': ['unknown', '+generated unknown'],
      'second.txt': ['own', '+new own'],
    });
  });
});
