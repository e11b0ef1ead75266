import * as z from 'zod/mini';
import { refusal, unlessFailed } from '../../text/refusal';
import { hasScan } from '../../hosts/host';
import { renewEarlierLauncher } from '../../hosts/launcher';
import { findHost } from '../../hosts/list';
import { GROUPS } from '../../mcp/groups';
import type { serveMcp } from '../../mcp/server';
import { agentOperations } from '../../operations/agents/contract';
import { call } from '../../operations/call';
import { connectOperations as operations } from '../../operations/connect/contract';
import { ANYONE, type Context, define, type OutputOf } from '../../operations/define';
import { about, flag, word } from '../../operations/fields';
import { startOperations } from '../../operations/start/contract';
import { readSettings } from '../../settings/settings';
import { loadProgram } from '../bin/load';
import { command, declined, type Input } from '../command';
import { agentLines } from '../print-agents';
import { repairLines } from '../print-task';
import { confirm, isInteractive, paint, print, safeCopy } from '../terminal';

const SCAN_QUESTION =
  'After each long reply, send its end, your last message and the titles of parked items to a small model, to catch deferred work? It uses your Claude login and costs usage.';

function changeLines({ changes, ownFiles }: OutputOf<typeof operations.connect>): string[] {
  const own =
    ownFiles.length > 0 ? ['Ledgerbar’s own files:', ...ownFiles.map((file) => paint('dim', `  ${file}`))] : [];
  return [...(changes.length > 0 ? repairLines(changes, Infinity) : ['The host’s settings need no change.']), ...own];
}

async function withOffers(input: Input, context: Context): Promise<Input> {
  const offers = { ...input };
  const host = findHost(String(input.host));
  if (host?.hasTaskList) {
    offers.taskList ??= await confirm('Turn on the host’s own task list, so that what it leaves undone is parked?');
  }
  if (host && hasScan(host) && !readSettings(context.home).scanEnabled) offers.scan ??= await confirm(SCAN_QUESTION);
  return offers;
}

function connecting(name: 'connect' | 'disconnect', examples: string[]) {
  const operation = operations[name] as typeof operations.connect;
  return command(operation, {
    words: ['host'],
    examples,
    hidden: ['preview'],
    asks: true,
    async run(given, context, isAgreed) {
      if (isAgreed || !isInteractive()) return call(operation, { ...given, preview: !isAgreed }, context);
      const input = name === 'connect' ? await withOffers(given, context) : given;
      const preview = await call(operation, { ...input, preview: true }, context);
      if (!preview.ok) return preview;
      print(changeLines(safeCopy(preview.value)));
      if (!(await confirm('Make these changes?'))) return declined();
      const reply = await call(operation, input, context);
      return reply.ok ? { ok: true, value: { ...reply.value, changes: [], ownFiles: [], isShown: true } } : reply;
    },
    print: (result) => [
      ...('isShown' in result ? [] : changeLines(result)),
      result.isApplied ? `Done. ${result.advice}`.trim() : 'Nothing was changed. Add --yes to make these changes.',
    ],
    isFailure: ({ isApplied }) => !isApplied,
  });
}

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
  connect: connecting('connect', ['connect claude', 'connect codex --task-list --yes']),
  disconnect: connecting('disconnect', ['disconnect claude']),
  'install-command': command(operations['install-command'], { examples: ['install-command'] }),
  mcp: command(serve, { examples: ['mcp', 'mcp --tools ledger,plan'] }),
};
