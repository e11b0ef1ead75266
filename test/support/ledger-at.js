import { call } from '../../main/operations/call';
import { operations } from '../../main/operations/index';
import { readBack } from '../../main/operations/read-back';

/**
 * Calls operations on one root. `attempt` gives the reply and `run` its value, throwing on a refusal. Both take
 * changes to the context as a third argument, such as `{ caller: 'panel' }`.
 */
export function ledgerAt(root, shared = {}) {
  const context = { caller: 'agent', cwd: root, env: {}, home: process.env.LEDGERBAR_HOME, now: Date.now, ...shared };
  const attempt = (name, input = {}, overrides = {}) => {
    const rooted = 'root' in operations[name].input.shape ? { root, ...input } : input;
    const given = { ...context, ...overrides };
    return call(operations[name], rooted, { onWritten: given.workspace && readBack(given.workspace), ...given });
  };
  const run = async (...args) => {
    const reply = await attempt(...args);
    if (!reply.ok) throw new Error(`${args[0]} was refused (${reply.code}): ${reply.message}`);
    return reply.value;
  };
  return { root, context, attempt, run };
}
