import { workerOf } from './sessions';
import { userWithLedger } from './user';

export const PANEL = { caller: 'panel' };

/** A session with the steps that matter to messages. Each resolves to what the agent is told. */
export function readerOf(user, id, traits) {
  const worker = workerOf(user, id, traits);
  const afterTool = (isSubagent) =>
    worker.send({ kind: 'after-tool', call: { kind: 'other' }, hasFailed: false, isSubagent });
  return {
    ...worker,
    id,
    call: () => afterTool(false),
    subagentCall: () => afterTool(true),
    stop: () => worker.send({ kind: 'turn-end', reply: 'Done.', isSubagent: false }),
    end: () => worker.send({ kind: 'session-end' }),
    claim: async (slug, more) => (await user.run('claim', { slug, ...more }, { session: id })).message,
  };
}

/** An owner, and a session that is at work on the task `a`. */
export async function atWork(traits) {
  const user = await userWithLedger();
  const agent = readerOf(user, 'one', traits);
  await agent.prompt();
  await agent.tool('start', { slug: 'a', title: 'A' });
  const owner = (name, input, more) => user.run(name, input, { ...PANEL, ...more });
  const messages = async (more) => (await owner('message.list', {}, more)).messages;
  const states = async (more) => (await messages(more)).map(({ state, reason }) => reason ?? state);
  const submit = () => agent.tool('submit', { slug: 'a', summary: 'Done' });
  return { user, agent, owner, messages, states, submit };
}
