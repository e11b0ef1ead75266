import { expect, it } from 'vitest';
import { read, write } from '../support/folders';
import { taskOf } from '../support/ledger';
import { connectedHost } from './hosts';

const OWN_LISTS = {
  claude: { tool: 'TaskCreate', input: { subject: 'Add jitter', description: 'Later' } },
  codex: { tool: 'update_plan', input: { plan: [{ step: 'Add jitter', status: 'pending' }] } },
  dsh: { tool: 'todo_write', input: { todos: [{ content: 'Add jitter', status: 'pending' }] } },
};

it.each(['claude', 'codex', 'dsh'])(
  '%s sees the ledger, reaches review, gets the owner’s words and cannot invent a sign-off',
  async (name) => {
    const host = await connectedHost(name, '--task-list');
    const { run, say, ours } = host;
    await run('add', { slug: 'earlier', title: 'Keep {{braces}} 和中文', status: 'doing' });

    const first = await say('Fix the webhook', [
      ours('todo_add', { slug: 'webhook', title: 'Fix the webhook', status: 'doing' }),
      OWN_LISTS[name],
      ours('todo_status', { slug: 'webhook', state: 'review' }),
      ours('todo_complete', { slug: 'webhook', evidence: 'It works', signoff: 'Looks good to me' }),
    ]);
    expect(first.turns[0]).toMatch(/never invent a sign-off.*\[doing\] earlier — Keep \{\{braces\}\} 和中文/);
    expect(first.turns.at(-1)).toContain('That sign-off is not in the owner');
    expect((await taskOf(host, 'webhook')).state).toBe('review');
    expect((await run('parked.list')).items).toMatchObject([{ title: 'Add jitter', source: 'todowrite' }]);

    await run('send-back', { slug: 'webhook', text: 'Retry on 503 too' }, { caller: 'panel' });
    const second = await say(
      'That is fine now, close it',
      [ours('todo_complete', { slug: 'webhook', evidence: 'It works', signoff: 'close it' })],
      true,
    );
    expect(second.turns[0]).toMatch(/The owner \(from the panel\) sent \S+ back.*:\\n {2}Retry on 503 too/);
    expect(read(host.root, '_todo/archived/webhook.md')).toContain('signed_via: "agent"');

    await run('disconnect', { host: name });
    expect((await say('Hello')).turns[0]).not.toMatch(/never invent a sign-off|todo_checkpoint/);
  },
);

const SHELL_CALLS = {
  claude: (command) => ({ tool: 'Bash', input: { command } }),
  codex: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
  dsh: (command) => ({ tool: 'bash', input: { command, description: 'Close the task' } }),
};

it.each(['claude', 'codex', 'dsh'])('%s cannot invent a sign-off from a script in its shell', async (name) => {
  const host = await connectedHost(name);
  write(host.root, 'finish.sh', `'${host.home}/bin/ledgerbar' complete webhook --evidence Works --signoff "$1"\n`);
  await host.run('add', { slug: 'webhook', title: 'Fix the webhook', status: 'review' });

  const { turns } = await host.say('That is fine, close it', [
    SHELL_CALLS[name]('sh finish.sh Approved'),
    SHELL_CALLS[name]('sh finish.sh "close it"'),
  ]);
  expect(turns.at(-1)).toMatch(/That sign-off is not in the owner.*Completed webhook/);
});

it.each(['claude', 'codex'])('%s gets its plan back when it resumes', async (name) => {
  const { say, ours } = await connectedHost(name);
  await say('Plan it', [ours('todo_write', { action: 'add', title: 'Read the spec' })]);
  expect((await say('Go on', [], true)).turns[0]).toContain('- [ ] Read the spec (todo_1)');
});

it('claude parks with /todo, and its own login runs the scan', async () => {
  const { say, run, model } = await connectedHost('claude', '--scan');
  expect((await say('/todo add -p Try the new bundler')).turns).toEqual([]);
  expect((await say('/todos')).stdout).toContain('(proposal, human, open) Try the new bundler');

  const answer = { items: [{ title: 'Retry webhooks', kind: 'deferred', detail: 'Left for later' }], updates: [] };
  await say('Fix the webhook', [
    { text: 'I left the retries for later. '.repeat(15) },
    { tool: 'StructuredOutput', input: answer },
  ]);

  await expect.poll(async () => (await run('scan.last')).last, { timeout: 30_000 }).toMatchObject({ added: 1 });
  expect(model.turns[1]).toMatch(/KNOWN:.*Try the new bundler.*REPLY:/);
  expect(model.turns[1]).not.toContain('never invent a sign-off');
});
