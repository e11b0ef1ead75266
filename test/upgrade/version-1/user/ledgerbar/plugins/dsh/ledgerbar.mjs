// Ledgerbar for DSH. It holds no logic of its own: each event is passed to `ledgerbar hook dsh`.
import { execFile } from 'node:child_process';

export const name = 'ledgerbar';
export const inject = ['systemPrompt', 'tools'];

/** DSH has a `todo_write`, and dsh-todo-ledger has the other names. */
const PREFIX = 'ledgerbar_';

const textOf = (content = []) => content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
const isSubagent = (agent) => agent?.session.header.origin === 'subagent';

export async function apply(ctx, { command, args }) {
  const states = new WeakMap();
  const stateOf = (agent) => states.get(agent) ?? states.set(agent, { section: '', queued: '' }).get(agent);

  /** Never rejects, so that no failure of Ledgerbar's breaks a turn. */
  function ask(event, agent, fields = {}) {
    const { id, cwd, parentSession } = agent?.session.header ?? {};
    const session = isSubagent(agent) ? { session_id: parentSession, agent_id: id } : { session_id: id };
    return new Promise((resolve) => {
      const timeout = event === 'CallTool' ? 60_000 : 5000;
      const child = execFile(command, args, { timeout, windowsHide: true }, (_error, output) => {
        try {
          const reply = JSON.parse(output);
          resolve(reply.hookSpecificOutput ?? reply);
        } catch {
          resolve({});
        }
      });
      child.stdin
        .on('error', () => undefined)
        .end(JSON.stringify({ hook_event_name: event, cwd, ...session, ...fields }));
    });
  }
  const askAbout = (event, exec) => ask(event, exec.agent, { tool_name: exec.name, tool_input: exec.arguments });

  const { tools = [], order = 180 } = await ask('ListTools');
  for (const tool of tools) {
    ctx.tools.register({
      name: PREFIX + tool.name,
      description: tool.description,
      parameters: tool.inputSchema,
      output: { schema: { type: 'string' }, render: (_input, text) => [{ type: 'text', text }] },
      async execute(input, exec) {
        const { text, isError } = await ask('CallTool', exec.agent, { tool_name: tool.name, tool_input: input });
        if (isError || text === undefined) throw new Error(text ?? 'Ledgerbar did not answer.');
        return text;
      },
    });
  }

  // The text goes in through a variable, because braces in a section's own text abort the run.
  ctx.systemPrompt.variable('ledgerbar', () => '');
  ctx.systemPrompt.section({ name: 'ledgerbar', order, text: '{{ledgerbar}}' });
  ctx.on('system-prompt/assemble', async (_assembly, { agent }, next) => {
    const assembly = await next();
    if (!agent || isSubagent(agent)) return assembly;
    const state = stateOf(agent);
    await state.prompted;
    state.section =
      (await ask('Section', agent, { has_section: state.section !== '' })).additionalContext ?? state.section;
    const parts = [
      state.queued,
      state.section,
      state.section && `Here those tools are named ${PREFIX}todo_add and so on.`,
    ];
    return { ...assembly, variables: { ...assembly.variables, ledgerbar: parts.filter(Boolean).join('\n\n') } };
  });

  ctx.on('agent/inbox/claimed', ({ agent, message }) => {
    if (isSubagent(agent) || message.source?.kind !== 'user') return;
    const state = stateOf(agent);
    state.prompted = Promise.resolve(state.prompted).then(async () => {
      state.queued = (await ask('UserPromptSubmit', agent, { prompt: textOf(message.content) })).additionalContext;
    });
  });
  ctx.on('tools/pre-execute', async (exec, next) => {
    const { permissionDecisionReason: reason } = await askAbout('PreToolUse', exec);
    return reason ? { kind: 'deny', reason } : next();
  });
  ctx.on('tools/post-execute', async (exec, result, next) => {
    await askAbout(result.isError ? 'PostToolUseFailure' : 'PostToolUse', exec);
    return next();
  });
  ctx.on('approval/request', async (request, next) => {
    await ask('PermissionRequest', request.agent);
    return next();
  });
  ctx.on('agent/turn-stopping', async ({ agent }) => {
    const reply = agent.session.events.findLast((event) => event.type === 'assistant/message');
    await ask('Stop', agent, { last_assistant_message: textOf(reply?.data.message.content) });
  });
  ctx.on('agent/disposed', ({ agent }) => void (isSubagent(agent) || ask('SessionEnd', agent)));
}
