import { expect, it } from 'vitest';
import { connectedHost } from './hosts';

it.each(['claude', 'codex', 'gemini', 'copilot'])('%s gets its plan back when it resumes', async (name) => {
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
