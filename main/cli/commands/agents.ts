import * as z from 'zod/mini';
import { refusal, unlessFailed } from '../../text/refusal';
import { renewEarlierLauncher } from '../../hosts/launcher';
import { GROUPS } from '../../mcp/groups';
import type { serveMcp } from '../../mcp/server';
import { agentOperations } from '../../operations/agents/contract';
import { connectOperations as operations } from '../../operations/connect/contract';
import { ANYONE, define } from '../../operations/define';
import { about, flag, word } from '../../operations/fields';
import { startOperations } from '../../operations/start/contract';
import { loadProgram } from '../bin/load';
import { command } from '../command';
import { agentLines } from '../print-agents';
import { connect, disconnect } from './connecting';

const serve = define({
  summary: 'Serve the tools over MCP on standard input and output.',
  input: z.strictObject({
    tools: about(`Tool groups, with commas: ${GROUPS.join(', ')}`, word),
    hooked: about('Leave out the rules, which hooks give', flag),
  }),
  callers: ANYONE,
  run({ tools, hooked = false }, context) {
    const groups = tools?.split(',').map((name) => {
      const group = GROUPS.find((each) => each === name.trim());
      if (!group) throw refusal('cli.unknown-group', { name, choices: GROUPS });
      return group;
    });
    unlessFailed(() => renewEarlierLauncher(context.home, context.env));
    const server = loadProgram('mcp') as { serveMcp: typeof serveMcp };
    server.serveMcp({ groups, hasHooks: hooked }, { ...context, caller: 'agent' });
    return Promise.resolve({});
  },
});

export const commands = {
  start: command(startOperations.start, {
    words: ['slug'],
    examples: ['start refund-api', 'start refund-api --agent codex --worktree'],
    isFailure: ({ hasFailed }) => hasFailed,
  }),
  agents: command(agentOperations.agents, {
    examples: ['agents', 'agents --json'],
    print: ({ agents }, { now }) =>
      agents.length > 0 ? agents.flatMap((agent) => ['', ...agentLines(agent, now())]).slice(1) : 'No agent is open.',
  }),
  connect,
  disconnect,
  'install-command': command(operations['install-command'], { examples: ['install-command'] }),
  mcp: command(serve, { examples: ['mcp', 'mcp --tools ledger,plan'] }),
};
