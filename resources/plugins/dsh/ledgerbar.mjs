// Ledgerbar for DSH. It decides nothing: each event is passed to `ledgerbar hook dsh`.
import { randomUUID } from 'node:crypto';
import { askHook, NAMING, PREFIX, spawnWaiter, toolText } from '../bridge.mjs';

export const name = 'ledgerbar';
export const inject = ['systemPrompt', 'tools'];

const textOf = (content = []) => content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
const isSubagent = (agent) => agent?.session.header.origin === 'subagent';

/** Its source keeps DSH, and this plugin, from taking it for the owner's. */
const ourMessage = (text) => ({
  id: randomUUID(),
  role: 'user',
  content: [{ type: 'text', text }],
  source: { kind: 'plugin', plugin: name },
});

function lastReply({ session }) {
  // DSH 0.1.2 replaced `events` by `snapshotEvents`.
  const events = session.snapshotEvents?.() ?? session.events;
  return textOf(events.findLast((event) => event.type === 'assistant/message')?.data.message.content);
}

export async function apply(ctx, hook) {
  const states = new WeakMap();
  /** The tool calls under way, by id. A request for approval names its call, but not the arguments. */
  const calls = new Map();

  /** `turn` is `open`, `over`, or `held` once Ledgerbar has kept it from ending. */
  function stateOf(agent) {
    if (!states.has(agent)) states.set(agent, { section: '', added: [], turn: 'over', reported: Promise.resolve() });
    return states.get(agent);
  }

  /** An error in a listener would fail the turn, so it is only logged. */
  async function guarded(work) {
    try {
      return await work();
    } catch (error) {
      ctx.logger?.warn(`ledgerbar: ${error}`);
      return undefined;
    }
  }

  function ask(event, agent, fields = {}) {
    const { id, cwd, parentSession } = agent?.session.header ?? {};
    const session = isSubagent(agent) ? { session_id: parentSession, agent_id: id } : { session_id: id };
    return askHook(hook, { hook_event_name: event, cwd, ...session, ...fields });
  }
  const askAbout = (event, exec, more) =>
    ask(event, exec.agent, { tool_name: exec.name, tool_input: exec.arguments, ...more });

  const { tools = [], order = 180 } = await ask('ListTools');
  for (const tool of tools) {
    ctx.tools.register({
      name: PREFIX + tool.name,
      description: tool.description,
      parameters: tool.inputSchema,
      output: { schema: { type: 'string' }, render: (_input, text) => [{ type: 'text', text }] },
      async execute(input, exec) {
        return toolText(await ask('CallTool', exec.agent, { tool_name: tool.name, tool_input: input }));
      },
    });
  }

  // The text goes in through a variable, because braces in a section's own text abort the run.
  ctx.systemPrompt.variable('ledgerbar', () => '');
  ctx.systemPrompt.section({ name: 'ledgerbar', order, text: '{{ledgerbar}}' });
  /** What Ledgerbar adds to a turn stays in the section until the next turn. */
  function keep(agent, { additionalContext }) {
    if (additionalContext) stateOf(agent).added.push(additionalContext);
  }

  /** DSH does not wait for the listeners of some events, so they are passed on one after another, in their order. */
  function inOrder(agent, work) {
    const state = stateOf(agent);
    state.reported = state.reported.then(() => guarded(work));
    return state.reported;
  }

  function startWaiter(agent) {
    const state = stateOf(agent);
    if (state.waiter || state.isDisposed) return;
    state.waiter = spawnWaiter(hook, agent.session.header.id, (text) => {
      state.waiter = undefined;
      if (text && !state.isDisposed) void guarded(() => agent.followup(ourMessage(text)));
    });
  }

  /** For an event of a main agent. */
  function listen(event, listener) {
    ctx.on(event, (payload) => guarded(() => (isSubagent(payload.agent) ? undefined : listener(payload))));
  }

  async function sectionFor(agent) {
    if (!agent || isSubagent(agent)) return undefined;
    const state = stateOf(agent);
    await state.reported;
    const { additionalContext } = await ask('Section', agent, { has_section: state.section !== '' });
    state.section = additionalContext ?? state.section;
    const naming = state.section && NAMING;
    return [...state.added, state.section, naming].filter(Boolean).join('\n\n');
  }

  ctx.on('system-prompt/assemble', async (_assembly, context, next) => {
    const assembly = await next();
    const ledgerbar = await guarded(() => sectionFor(context.agent));
    return ledgerbar ? { ...assembly, variables: { ...assembly.variables, ledgerbar } } : assembly;
  });

  ctx.on('tools/pre-execute', async (exec, next) => {
    const reply = await guarded(() => {
      calls.set(exec.callId, exec);
      return askAbout('PreToolUse', exec);
    });
    const reason = reply?.permissionDecisionReason;
    return reason ? { kind: 'deny', reason } : next();
  });
  ctx.on('tools/post-execute', async (exec, result, next) => {
    await guarded(async () => {
      calls.delete(exec.callId);
      // A command that exits with an error is no failed call to DSH.
      const ending = { tool_response: { exit_code: result.value?.exitCode } };
      keep(exec.agent, await askAbout(result.isError ? 'PostToolUseFailure' : 'PostToolUse', exec, ending));
    });
    return next();
  });
  ctx.on('approval/request', async (request, next) => {
    await guarded(() => {
      const call = calls.get(request.callId) ?? { agent: request.agent, name: request.toolName };
      return askAbout('PermissionRequest', call);
    });
    return next();
  });

  listen('agent/inbox/claimed', ({ agent, message }) => {
    const state = stateOf(agent);
    const isOwners = message.source?.kind === 'user';
    const startsTurn = state.turn === 'over';
    if (!isOwners && !startsTurn) return;
    state.turn = 'open';
    void inOrder(agent, async () => {
      if (startsTurn) state.added = [];
      const prompt = textOf(message.content);
      keep(agent, await (isOwners ? ask('UserPromptSubmit', agent, { prompt }) : ask('TurnStart', agent)));
    });
  });
  listen('agent/turn-stopping', ({ agent }) =>
    inOrder(agent, async () => {
      const state = stateOf(agent);
      const fields = {
        last_assistant_message: await guarded(() => lastReply(agent)),
        stop_hook_active: state.turn === 'held',
      };
      const { decision, reason } = await ask('Stop', agent, fields);
      state.turn = decision === 'block' ? 'held' : 'over';
      if (decision === 'block') agent.steer(ourMessage(reason));
    }),
  );
  listen('agent/error', ({ agent, error }) => {
    stateOf(agent).turn = 'over';
    return inOrder(agent, () => ask('StopFailure', agent, { error: error?.message ?? String(error) }));
  });
  listen('agent/status', ({ agent, status }) => {
    if (status !== 'idle') return undefined;
    const state = stateOf(agent);
    // A turn that neither stopped nor failed was cancelled.
    const isCancelled = state.turn !== 'over';
    state.turn = 'over';
    return inOrder(agent, async () => {
      if (isCancelled) await ask('Interrupt', agent);
      startWaiter(agent);
    });
  });
  // DSH takes no prompt when it resumes, so a message that is waiting has to wake the session.
  listen('agent/session-start', ({ agent, source }) => {
    if (source !== 'resume') return undefined;
    return inOrder(agent, async () => {
      await ask('SessionStart', agent, { source });
      startWaiter(agent);
    });
  });
  listen('agent/disposed', ({ agent }) => {
    const state = stateOf(agent);
    state.isDisposed = true;
    state.waiter?.kill();
    void inOrder(agent, () => ask('SessionEnd', agent));
  });
}
