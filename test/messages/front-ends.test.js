import { expect, it } from 'vitest';
import { defaultSettings } from '../../main/settings/schema';
import { Workspace } from '../../main/workspace/model/workspace';
import { connect } from '../support/mcp';
import { atWork } from '../support/messages';
import { bin, node } from '../support/processes';
import { watching } from '../support/workspace';

const PATIENTLY = { timeout: 20_000 };

it('delivers through the MCP server, as a hook and in the reply to a start', async () => {
  const { user, owner, states } = await atWork();
  const { call } = await connect(user, '--hooked');
  const stop = () => call('hook', { host: 'claude', hook_event_name: 'Stop', session_id: 'one', cwd: user.root });
  await owner('tell', { slug: 'a', text: 'STOP' });
  expect(JSON.parse(await stop())).toEqual({ decision: 'block', reason: expect.stringContaining('STOP') });
  expect(await stop()).toBe('');
  await owner('tell', { slug: 'a', text: 'Go on' });
  expect(await call('todo_start', { slug: 'a', take_over: true })).toContain('wrote about a:\n  Go on');
  await expect.poll(states, PATIENTLY).toEqual(['delivered', 'delivered']);
});

it('lists in the inbox what tell could not deliver', async () => {
  const { user, agent } = await atWork();
  const run = async (...words) => (await node([bin(), ...words], { cwd: user.root, env: user.env })).stdout;
  await agent.end();
  expect(await run('tell', 'a', 'Use', 'cents')).toContain('relayed');
  expect(await run('inbox')).toMatch(/Not delivered \(1\)\n.* a .*its session ended +Use cents/);
  expect(JSON.parse(await run('inbox', '--json')).undelivered).toMatchObject([{ root: user.root, slug: 'a' }]);
});

it('keeps the app’s list current as other processes send and deliver', async () => {
  const { user, agent, owner } = await atWork();
  const workspace = new Workspace({ home: user.home, env: user.env, now: Date.now, thresholds: () => defaultSettings });
  await watching(workspace);
  let announced = [];
  workspace.on('agents', () => {
    announced = workspace.messages.map(({ state }) => state);
  });
  await owner('tell', { slug: 'a', text: 'STOP' });
  await expect.poll(() => announced, PATIENTLY).toEqual(['waiting']);
  await agent.call();
  await expect.poll(() => announced, PATIENTLY).toEqual(['delivered']);
});
