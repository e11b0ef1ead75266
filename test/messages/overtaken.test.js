import { expect, it } from 'vitest';
import { deleteExpiredMessages } from '../../main/agents/messages/expiry';
import { readOpen } from '../../main/agents/messages/store';
import { DAY_MS } from '../../main/text/format';
import { atWork } from '../support/messages';

it('does not ask for work on a task that was closed meanwhile, unless that is undone', async () => {
  const { agent, owner, states, submit } = await atWork();
  await submit();
  await agent.end();
  await owner('send-back', { slug: 'a', text: 'Retry on 503' });
  await owner('tell', { slug: 'a', text: 'Delete your branch' });

  const { undo } = await owner('drop', { slug: 'a', reason: 'Not needed' });
  expect(await states()).toEqual(['ended']);
  await owner('undo', { token: undo });
  const { messages } = await owner('message.list', {});
  expect(messages.map(({ kind }) => kind)).toEqual(['send-back', 'note']);

  await owner('drop', { slug: 'a', reason: 'Not needed' });
  const told = await agent.prompt();
  expect(told).toContain('Not needed');
  expect(told).toContain('Delete your branch');
  expect(told).not.toContain('submit it again');
});

it('deletes an old note that waited for the start of a task that is closed, and keeps one whose task is open', async () => {
  const { user, owner } = await atWork();
  for (const slug of ['closed', 'open']) {
    await owner('add', { slug, title: slug });
    await owner('tell', { slug, text: `About ${slug}` });
  }
  await owner('drop', { slug: 'closed', reason: 'Not needed' });
  const kept = () => readOpen(user.home).map(({ message }) => message.text);

  deleteExpiredMessages(user.home, Date.now());
  expect(kept()).toHaveLength(2);
  deleteExpiredMessages(user.home, Date.now() + 8 * DAY_MS);
  expect(kept()).toEqual(['About open']);
});

it('deletes an old drop whose agent has gone, and keeps a note to that agent', async () => {
  const { user, agent, owner } = await atWork();
  await agent.end();
  await owner('tell', { slug: 'a', text: 'Delete your branch' });
  await owner('drop', { slug: 'a', reason: 'Not needed' });
  const kept = () => readOpen(user.home).map(({ message }) => message.kind);

  deleteExpiredMessages(user.home, Date.now());
  expect(kept()).toContain('drop');
  deleteExpiredMessages(user.home, Date.now() + 8 * DAY_MS);
  expect(kept()).toEqual(['note']);
});
