import { describe, expect, it } from 'vitest';
import { Journal } from '../../main/agents/sessions/journal';
import { read } from '../support/folders';
import { agentOf } from '../support/hooks';
import { taskOf } from '../support/ledger';
import { connect } from '../support/mcp';
import { bin, node, start } from '../support/processes';
import { userWithLedger } from '../support/user';

const REFUSED = 'That sign-off is not in the owner';
const hasAncestry = process.platform !== 'win32';

/** Two agents in one checkout. The owner told the first to close the task, and the second to keep going. */
async function twoAgents(host) {
  const user = await userWithLedger();
  await user.run('add', { slug: 'a', title: 'A', status: 'review' });
  const [told, other] = [agentOf(user, 'told', host), agentOf(user, 'other', host)];
  await told.prompt('Looks good, close it');
  await other.prompt('Keep going');
  async function complete(signoff, env) {
    const args = [bin(), 'complete', 'a', '--evidence', 'Tests pass', '--signoff', signoff];
    const { stdout, stderr } = await node(args, { cwd: user.root, env: { ...user.env, ...env } });
    return stdout + stderr;
  }
  function setHostPid(id, pid) {
    const journal = new Journal(user.home, id, Date.now);
    journal.set({ pid });
    journal.save();
  }
  return { ...user, told, other, complete, setHostPid };
}

describe('a sign-off on the command line', () => {
  it.each([
    ['claude', 'CLAUDE_CODE_SESSION_ID'],
    ['codex', 'CODEX_THREAD_ID'],
    ['dsh', 'DSH_SESSION_ID'],
  ])('is checked against the session that %s names in %s', async (host, variable) => {
    const user = await twoAgents(host);
    expect(await user.complete('close it', { [variable]: 'other' })).toContain(REFUSED);
    expect(await user.complete('Approved', { [variable]: 'told' })).toContain(REFUSED);
    expect((await taskOf(user, 'a')).state).toBe('review');

    expect(await user.complete('close it', { [variable]: 'told' })).toContain('Completed a');
    await user.told.prompt('Next');
    expect(await user.complete('close it', { [variable]: 'told' })).toContain('already completed');
  });

  it.runIf(hasAncestry)('is checked against the session of the nearest host process above it', async () => {
    const { complete, setHostPid } = await twoAgents('claude');
    setHostPid('told', process.ppid);
    expect(await complete('close it')).toContain(REFUSED);
    setHostPid('told', process.pid);
    setHostPid('other', process.ppid);
    expect(await complete('close it')).toContain('Completed a');
  });

  it.each(['codex', 'dsh'])('is checked against the %s session whose hook saw the command', async (host) => {
    const { complete, told, other } = await twoAgents(host);
    const command = 'cd . && ledgerbar complete "a" --evidence ok --signoff "$WORDS"';
    await told.before('Bash', { command: 'ledgerbar complete b --evidence ok --signoff "close it"' });
    await other.before('Bash', { command });
    expect(await complete('close it')).toContain(REFUSED);
    await other.after('Bash', { command });
    expect(await complete('close it')).toContain('Completed a');
  });

  it('from an agent that names no session, must be in some live session of that ledger', async () => {
    const user = await twoAgents('codex');
    await agentOf({ ...(await userWithLedger()), env: user.env }, 'elsewhere', 'codex').prompt('Approved');
    expect(await user.complete('Approved', { CODEX_SANDBOX: 'seatbelt' })).toContain(REFUSED);
    expect(await user.complete('close it', { CODEX_SANDBOX: 'seatbelt' })).toContain('Completed a');
  });

  it.each([
    ['a script', {}],
    ['a host with no hooks', { CLAUDECODE: '1' }],
    ['a session with no hooks', { CODEX_THREAD_ID: 'unknown', CODEX_SANDBOX: 'seatbelt' }],
    ['a shell that outlived its session', { CODEX_THREAD_ID: 'other' }],
  ])('from %s is recorded as relayed', async (_caller, env) => {
    const user = await twoAgents('codex');
    await user.other.send('SessionEnd');
    expect(await user.complete('Agreed by phone', env)).toContain('Completed a');
    expect(read(user.root, '_todo/archived/a.md')).toContain('signed_via: "agent"');
  });
});

describe('a sign-off given to a tool', () => {
  const dropping = (signoff) => ({ slug: 'a', reason: 'Not needed', evidence: 'None', signoff });

  it('is checked against the session that the MCP call names, or else against those of the ledger', async () => {
    const { call } = await connect(await twoAgents('codex'), '--hooked');
    expect(await call('todo_archive', dropping('close it'), { sessionId: 'other' })).toContain(REFUSED);
    expect(await call('todo_archive', dropping('Approved'))).toContain(REFUSED);
    expect(await call('todo_archive', dropping('close it'), { sessionId: 'told' })).toContain('Dropped a');
  });

  it('passes from a host with no hooks, whatever other agents were told', async () => {
    const { call } = await connect(await twoAgents('codex'));
    expect(await call('todo_archive', dropping('Drop it'))).toContain('Dropped a');
  });

  it('is checked in DSH', async () => {
    const { root, env } = await twoAgents('dsh');
    const event = { hook_event_name: 'CallTool', tool_name: 'todo_archive', tool_input: dropping('close it') };
    const callFrom = async (session_id) =>
      (await node([bin(), 'hook', 'dsh'], { env, input: JSON.stringify({ ...event, session_id, cwd: root }) })).stdout;
    expect(await callFrom('other')).toContain(REFUSED);
    expect(await callFrom('told')).toContain('Dropped a');
  });
});

describe.runIf(process.platform === 'linux')('a terminal', () => {
  async function accept({ root, env }, more) {
    const command = `'${process.execPath}' '${bin()}' accept a --yes`;
    const options = { cwd: root, env: { ...env, ...more } };
    return (await start('script', ['-qec', command, '/dev/null'], options).done).stdout;
  }

  it('is not the owner’s while the agent whose environment it has is at work', async () => {
    const user = await twoAgents('codex');
    expect(await accept(user, { CODEX_THREAD_ID: 'other' })).toMatch(/Only the owner.*from an agent’s session/);
    await user.other.stop();
    expect(await accept(user, { CODEX_THREAD_ID: 'other' })).toContain('Accepted a');
  });

  it('is not the owner’s below a host that is running a command', async () => {
    const user = await twoAgents('claude');
    await user.other.before('Bash', { command: './finish.sh' });
    expect(await accept(user)).toContain('Only the owner');
    await user.other.after('Bash', { command: './finish.sh' });
    expect(await accept(user)).toContain('Accepted a');
  });
});
