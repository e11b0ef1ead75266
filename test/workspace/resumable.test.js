import { expect, it } from 'vitest';
import { DAY_MS } from '../../main/text/format';
import { repositoryWith } from '../support/agents-at-work';
import { sessionOf } from '../support/sessions';

it.each([
  ['gemini', true],
  ['cursor', false],
])('offers to resume an ended session of %s: %s', async (host, canResume) => {
  const repository = await repositoryWith({});
  const { run, now, clock } = repository;
  const panel = { caller: 'panel', now };
  const send = sessionOf(repository, 'one', { id: host });
  await send({ kind: 'session-start', isAfterCompaction: false });
  await run('claim', { slug: 'a', title: 'A' }, { session: 'one', now });
  await send({ kind: 'session-end' });

  clock.time += 5 * DAY_MS;
  const { stale } = await run('inbox', {}, panel);
  expect(stale.map(({ agent }) => agent)).toEqual([canResume ? { id: 'one', isOpen: false } : undefined]);

  await run('tell', { slug: 'a', text: 'Go on' }, panel);
  const { messages } = await run('message.list', {}, panel);
  expect(messages).toMatchObject([{ session: 'one', reason: 'ended', canResume }]);
});
