import { describe, expect, it } from 'vitest';
import { crash, startInterrupted } from '../support/crash';
import { read } from '../support/folders';
import { agentOf } from '../support/hooks';
import { atWork } from '../support/messages';
import { bin, helper, node } from '../support/processes';

describe.skipIf(process.platform === 'win32')('a killed process', () => {
  it.each([
    ['before the message is staged', /writeFileSync .*\.staged\./, false],
    ['before the ledger is changed', /intent/, false],
    ['in the middle of the ledger’s change', /openSync .*log\.md/, true],
    ['after the ledger is changed', /renameSync .*\.staged\./, true],
  ])('leaves the ledger and the messages agreeing if the sender dies %s', async (_when, pattern, isSent) => {
    const { user, agent, states } = await atWork();
    await crash(user.root, ['tell', 'a', 'STOP'], pattern, user.env);
    // This finishes an interrupted change, and replaces the time of the last change in the task's file.
    await agent.claim('b', { title: 'B' });
    await user.run('note', { slug: 'a', note: 'Later' });
    expect(read(user.root, '_todo/tasks/a.md').includes('STOP')).toBe(isSent);
    expect((await agent.call()).includes('STOP')).toBe(isSent);
    expect(await states()).toEqual(isSent ? ['delivered'] : []);
  });

  it('leaves a message pending if a hook dies while it writes its reply', async () => {
    const { user, owner, states } = await atWork();
    await owner('tell', { slug: 'a', text: 'STOP' });
    const input = JSON.stringify({ session_id: 'one', cwd: user.root, hook_event_name: 'Stop' });
    const env = { ...user.env, CRASH_ON: 'writeFileSync 1 ' };
    const killed = await node(['-r', helper('crash-at.cjs'), bin(), 'hook', 'claude'], { input, env });
    expect(killed.code).toBe(null);
    expect(await states()).toEqual(['waiting']);
    expect(await agentOf(user).stop()).toContain('STOP');
    expect(await agentOf(user).stop()).toBe('');
    expect(await states()).toEqual(['delivered']);
  });

  it('leaves a message pending if a command that starts its task dies before it has delivered', async () => {
    const { user, agent, owner } = await atWork();
    await owner('tell', { slug: 'a', text: 'STOP' });
    const env = { ...user.env, LEDGERBAR_SESSION: 'one', CRASH_ON: 'renameSync .*\\.delivered\\.' };
    const { stdout } = await startInterrupted(user.root, ['claim', 'a'], env).done;
    // It is marked as delivered only after it was printed.
    expect(stdout).toContain('STOP');
    expect(await agent.call()).toContain('STOP');
  });
});
