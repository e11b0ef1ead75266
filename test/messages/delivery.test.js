import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { read, write } from '../support/folders';
import { acceptAsOwner, tempFolder } from '../support/ledger';
import { atWork, readerOf } from '../support/messages';
import { userWithLedger } from '../support/user';

const later = (minutes) => ({ now: () => Date.now() + minutes * 60_000 });
const LONG = Array.from({ length: 4000 }, (_, index) => `词${index}。`).join(' ');
const wordsIn = (texts) =>
  texts
    .join('\n')
    .match(/词\d+。/g)
    .join(' ');

async function untilSilent(step) {
  const texts = [];
  for (let text = await step(); text && texts.length < 50; text = await step()) texts.push(text);
  return texts;
}

describe('a working session', () => {
  it.each([
    ['note', { note: 'STOP' }],
    ['tell', { text: 'STOP' }],
  ])('gets a %s at its own next tool call, once, and the task records it', async (name, input) => {
    const { user, agent, owner, states } = await atWork();
    await owner(name, { slug: 'a', ...input });
    expect(await agent.subagentCall()).toBe('');
    expect(await agent.send({ kind: 'prompt', text: 'x', isFromOwner: false, isSubagent: true })).not.toContain('STOP');
    expect(await states()).toEqual(['waiting']);
    expect(await agent.call()).toBe('The owner (from the panel) wrote about a:\n  STOP');
    expect([await agent.call(), await agent.stop(), await agent.prompt()].join()).not.toContain('STOP');
    expect(await states()).toEqual(['delivered']);
    expect(read(user.root, '_todo/tasks/a.md')).toContain('Message from the owner (panel): STOP');
  });

  it('is not sent an agent’s note, and is told when words were relayed', async () => {
    const { user, agent } = await atWork();
    await user.run('note', { slug: 'a', note: 'Mine' });
    expect(await agent.call()).toBe('');
    await user.run('tell', { slug: 'a', text: 'Hurry' });
    expect(await agent.call()).toContain('(as relayed by an agent or a script)');
  });

  it('gets an answer with its question', async () => {
    const { agent, owner } = await atWork();
    await agent.tool('ask', { slug: 'a', question: 'Which table?', options: ['Old', 'New'] });
    await owner('answer', { slug: 'a', text: 'New' });
    expect(await agent.call()).toMatch(/answered your question on a:\n {2}Question: Which table\?\n {2}Answer: New$/);
  });

  it('is stopped from ending its turn once, and stays working', async () => {
    const { user, agent, owner, submit } = await atWork();
    await submit();
    await owner('send-back', { slug: 'a', text: 'Use cents' });
    expect(await agent.send({ kind: 'turn-end', reply: '', isSubagent: true })).toBe('');
    expect(await agent.stop()).toContain('Use cents');
    await user.run('tell', { slug: 'a', text: 'More' });
    expect((await owner('message.list')).messages.at(-1).state).toBe('waiting');
    expect([await agent.stop(), await agent.stop()].map(Boolean)).toEqual([true, false]);
  });

  it.each(['call', 'stop'])('gets a long message whole, in parts within the budget, by %s', async (step) => {
    const { agent, owner, states } = await atWork();
    await owner('tell', { slug: 'a', text: LONG });
    const first = await agent.prompt();
    expect(await states()).toEqual(['waiting']);
    const parts = [first, ...(await untilSilent(agent[step]))];
    expect(Math.max(...parts.map((part) => Buffer.byteLength(part)))).toBeLessThanOrEqual(10_000);
    expect(wordsIn(parts)).toBe(LONG);
    expect(await states()).toEqual(['delivered']);
  });

  it('does not lose a message to a subagent that starts the task', async () => {
    const { agent, owner } = await atWork();
    await owner('tell', { slug: 'a', text: 'STOP' });
    await agent.send({
      kind: 'before-tool',
      call: { kind: 'our-tool', name: 'todo_start', input: {} },
      isSubagent: true,
    });
    await agent.claim('a');
    expect(await agent.call()).toContain('STOP');
  });

  it('keeps a message in a resident section for the rest of the turn', async () => {
    const { agent, owner, states } = await atWork({ hasResidentSection: true });
    const section = () => agent.send({ kind: 'section', hasSection: true });
    await section();
    await owner('tell', { slug: 'a', text: LONG });
    expect([await agent.call(), await agent.stop(), await agent.stop()].map(Boolean)).toEqual([false, true, false]);
    expect(wordsIn([await section()])).toBe(LONG);
    expect(await states()).toEqual(['delivered']);
    expect(await section()).toBe('');
    await agent.tool('note', { slug: 'a', note: 'Half done' });
    expect(wordsIn([await section()])).toBe(LONG);
  });
});

describe('closing a task', () => {
  it('sends a comment on accepting, and nothing without one', async () => {
    const { user, agent, submit } = await atWork();
    await submit();
    await acceptAsOwner(user, 'a');
    expect(await agent.call()).toBe('');
    await user.run('reopen', { slug: 'a' }, { caller: 'panel' });
    await acceptAsOwner(user, 'a', 'Commit it');
    expect(await agent.call()).toMatch(/accepted a, which is now closed.*\n {2}Commit it/);
    expect(read(user.root, '_todo/archived/a.md')).toContain('Message from the owner (panel): Commit it');
  });

  it('sends the reason for a drop, unless it is undone or no agent had the task', async () => {
    const { agent, owner, messages } = await atWork();
    await owner('add', { slug: 'b', title: 'B' });
    await owner('drop', { slug: 'b', reason: 'Never wanted' });
    const { undo } = await owner('drop', { slug: 'a', reason: 'A slip' });
    await owner('undo', { token: undo });
    await owner('drop', { slug: 'a', reason: 'Not needed' });
    expect((await messages()).map(({ text }) => text)).toEqual(['Not needed']);
    expect(await agent.call()).toMatch(/dropped a.*\n {2}Not needed$/);
  });
});

describe('a message whose session is not at work', () => {
  it('is undelivered at once if the session cannot be woken, and arrives at the next prompt', async () => {
    const { agent, owner, states } = await atWork();
    await agent.stop();
    await owner('agent.reply', { id: 'one', text: 'Yes' });
    expect(await states()).toEqual(['cannot-wake']);
    expect(await agent.prompt()).toMatch(/^The owner \(from the panel\) wrote to you:\n {2}Yes/);
  });

  it('is waking, and undelivered if no turn follows', async () => {
    const { agent, owner, states } = await atWork();
    await owner('agent.reply', { id: 'one', text: 'Yes' });
    await agent.send({ kind: 'turn-cut-short' });
    expect(await states({ now: () => 0 })).toEqual(['waking']);
    expect(await states(later(1))).toEqual(['did-not-wake']);
  });

  it('is shown to a new session, interrupts none, and is delivered when one takes the task up', async () => {
    const { user, agent, owner, states, submit } = await atWork();
    const other = readerOf(user, 'other');
    await other.prompt();
    await submit();
    await agent.end();
    await owner('send-back', { slug: 'a', text: 'Use cents' });
    expect([await other.call(), await other.stop()]).toEqual(['', '']);
    expect((await owner('inbox')).undelivered).toMatchObject([{ root: user.root, slug: 'a', reason: 'ended' }]);

    const fresh = readerOf(user, 'fresh');
    expect(await fresh.start()).toMatch(/^These messages have not reached[^]*Use cents/);
    expect(await fresh.prompt()).not.toContain('Use cents');
    expect(await states()).toEqual(['ended']);
    expect((await fresh.claim('a')).match(/Use cents/g)).toHaveLength(1);
    expect([await fresh.call(), await fresh.prompt(), await agent.prompt()].join()).not.toContain('Use cents');
    expect(await states()).toEqual(['delivered']);
  });

  it('is shown to others only once its holder has stopped working', async () => {
    const { user, agent, owner, states } = await atWork();
    await owner('tell', { slug: 'a', text: 'STOP' });
    expect(await readerOf(user, 'second').start()).not.toContain('STOP');
    expect(await states(later(20))).toEqual(['silent']);
    await agent.send({ kind: 'turn-cut-short' });
    expect(await readerOf(user, 'third').start()).toContain('STOP');
  });

  it('can be handed to another session, which gets a long one from its start, or withdrawn', async () => {
    const { user, agent, owner, messages } = await atWork();
    const other = readerOf(user, 'other');
    await other.prompt();
    await owner('tell', { slug: 'a', text: LONG });
    await owner('tell', { slug: 'a', text: 'Never mind' });
    await agent.call();
    await agent.end();
    const [long, short] = await messages();
    await owner('message.withdraw', { id: short.id });
    await expect(owner('message.hand-over', { id: long.id, session: 'one' })).rejects.toThrow('cannot be sent');
    await owner('message.hand-over', { id: long.id, session: 'other' });
    expect(wordsIn(await untilSilent(other.call))).toBe(LONG);
    expect(await messages()).toMatchObject([{ state: 'delivered', session: 'other' }]);
    await expect(owner('message.withdraw', { id: long.id })).rejects.toThrow('no longer waiting');
  });

  it('reaches a host without hooks when it moves the task, and is no alarm on a task that nobody started', async () => {
    const { user, owner, states } = await atWork();
    await owner('add', { slug: 'b', title: 'B' });
    await owner('note', { slug: 'b', note: 'Mind the tax' });
    await owner('tell', { slug: 'b', text: 'Mind the rounding' });
    expect(await states()).toEqual(['awaits-start', 'awaits-start']);
    const hookless = { server: { id: 'mcp-1', client: 'cursor' } };
    expect((await user.run('status', { slug: 'b', state: 'doing' }, hookless)).message).toContain('Mind the tax');
    await owner('tell', { slug: 'b', text: 'And the fee' });
    expect(await states()).toEqual(['delivered', 'delivered', 'cannot-wake']);
    expect((await user.run('submit', { slug: 'b', summary: 'Done' }, hookless)).message).toContain('And the fee');
  });
});

describe('a task that a script handed in', () => {
  async function sentBack(prepare) {
    const user = await userWithLedger();
    await user.run('add', { slug: 'a', title: 'A', status: 'review' });
    const agent = readerOf(user, 'one');
    await agent.prompt();
    await prepare?.(user, agent);
    await user.run('send-back', { slug: 'a', text: 'Use cents' }, { caller: 'panel' });
    return agent.call();
  }

  it('is the only session’s, unless that has a task of its own', async () => {
    expect(await sentBack()).toContain('Use cents');
    expect(await sentBack((user) => readerOf(user, 'two').prompt())).toBe('');
    expect(await sentBack((_user, agent) => agent.tool('start', { slug: 'b', title: 'B' }))).toBe('');
  });
});

it('shows feedback that is only in a ledger’s files as recorded text, and interrupts nobody with it', async () => {
  const { user, owner, submit } = await atWork();
  await submit();
  await owner('send-back', { slug: 'a', text: 'A stranger’s text' });
  const home = tempFolder();
  const elsewhere = readerOf({ ...user, home }, 'one');
  const told = await elsewhere.start();
  expect(told).toMatch(/^Feedback recorded in task files \(unverified[^]*A stranger’s text/);
  expect(told).not.toContain('The owner (');
  expect([await elsewhere.call(), await elsewhere.stop()]).toEqual(['', '']);
  expect((await owner('inbox', {}, { home })).undelivered).toEqual([]);
});

it('makes a message of an item that 0.1.0 queued', async () => {
  const { user, agent, owner, messages } = await atWork();
  const { item } = await owner('parked.add', { title: 'Buy milk', kind: 'todo' });
  write(user.home, `queue/${Buffer.from(item.id).toString('hex')}`, user.root);
  expect(await agent.call()).toBe('');
  expect(await agent.prompt()).toMatch(/^The owner queued[^]*Buy milk/);
  expect(await agent.prompt()).not.toContain('Buy milk');
  expect(await messages()).toMatchObject([{ kind: 'queued', state: 'delivered' }]);
});

it.skipIf(process.platform === 'win32')('keeps messages private, and expires only delivered ones', async () => {
  const { user, agent, owner, states } = await atWork();
  await owner('tell', { slug: 'a', text: 'Read' });
  await agent.call();
  await owner('tell', { slug: 'a', text: 'Unread' });
  const folder = join(user.home, 'messages');
  const texts = () => readdirSync(folder).filter((name) => name.endsWith('.json'));
  expect(texts().map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o600, 0o600]);
  await readerOf({ ...user, ...later(8 * 24 * 60) }, 'other').start();
  expect(texts()).toHaveLength(1);
  expect(await states()).not.toContain('delivered');
});
