// Ledgerbar for OpenCode. It decides nothing: each event is passed to `ledgerbar hook opencode`.
import { askHook, NAMING, PREFIX, spawnWaiter, toolText } from '../bridge.mjs';

/** Marks the parts that this plugin writes, so that they are not taken for the owner's. */
const OURS = { ledgerbar: true };

/** `opencode run` exits after one turn, and has nobody to wait for. Options, with their values, may come before `run`. */
const isHeadless = () =>
  process.argv.some((word, index) => word === 'run' && !['--prompt', '--agent'].includes(process.argv[index - 1]));

/** Without the last prompt's agent and model, one of ours would change to the default ones, and so leave plan mode. */
const choicesOf = ({ agent, model }) => ({ agent, model, variant: model?.variant });

const joined = (texts) => texts.filter(Boolean).join('\n\n');

export async function start({ client, directory }, launcher) {
  const hook = { ...launcher, env: { ...process.env, LEDGERBAR_HEADLESS: isHeadless() ? '1' : '' } };
  /** The main sessions, by id. A subagent has a session of its own in OpenCode, and counts as its main session here. */
  const sessions = new Map();
  /** For each of OpenCode's session ids, a promise of its main session. */
  const mains = new Map();
  /** The tool calls under way, by id. A request for permission names its call, but not the arguments. */
  const calls = new Map();
  /** The open dialogs, by id. */
  const dialogs = new Map();
  let isDisposed = false;

  /** An error in a handler would fail the turn, so it is only logged. */
  async function guarded(work) {
    try {
      return await work();
    } catch (error) {
      const body = { service: 'ledgerbar', level: 'warn', message: String(error) };
      void Promise.resolve()
        .then(() => client.app.log({ body }))
        .catch(() => undefined);
      return undefined;
    }
  }

  async function findMain(id) {
    const { data } = (await guarded(() => client.session.get({ path: { id } }))) ?? {};
    if (data?.parentID) return mainOf(data.parentID);
    const session = { id, cwd: data?.directory ?? directory, reported: Promise.resolve() };
    sessions.set(id, session);
    return session;
  }

  function mainOf(id) {
    if (!mains.has(id)) mains.set(id, findMain(id));
    return mains.get(id);
  }

  async function ask(event, id, fields) {
    const { id: mainId, cwd } = await mainOf(id);
    const sender = { session_id: mainId, cwd, ...(id !== mainId && { agent_id: id }) };
    return askHook(hook, { hook_event_name: event, ...sender, ...fields });
  }

  /** OpenCode does not wait for the handler of its events, so a session's are passed on in their order. */
  async function inOrder(id, work) {
    const session = await mainOf(id);
    session.reported = session.reported.then(() => guarded(() => work(session)));
    return session.reported;
  }
  const report = (event, id, fields) => inOrder(id, () => ask(event, id, fields));
  const forMain = (id, work) => inOrder(id, (session) => (session.id === id ? work(session) : undefined));

  function promptOf({ id, choices }, text, more) {
    return { path: { id }, body: { ...choices, parts: [{ type: 'text', text, metadata: OURS }], ...more } };
  }

  function startWaiter(session) {
    if (session.waiter || isDisposed || isHeadless()) return;
    session.waiter = spawnWaiter(hook, session.id, (text) => {
      session.waiter = undefined;
      if (text && !isDisposed) void guarded(() => client.session.promptAsync(promptOf(session, text)));
    });
  }

  async function beginTurn(session, { message, parts }) {
    const texts = parts.filter(({ type }) => type === 'text');
    const isOurs = texts.some(({ metadata }) => metadata?.ledgerbar);
    if (isOurs && session.isWorking) return;
    Object.assign(session, { isWorking: true, reply: '', choices: choicesOf(message) });
    if (!session.hasStarted) await startSession(session, 'startup');
    // OpenCode adds parts of its own, such as the text of a file that the prompt names.
    const typed = isOurs ? [] : texts.filter(({ synthetic }) => !synthetic);
    const prompt = typed.map(({ text }) => text).join('\n');
    const reply = await (prompt ? ask('UserPromptSubmit', session.id, { prompt }) : ask('TurnStart', session.id));
    const text = joined([session.unsent, reply.additionalContext]);
    session.unsent = undefined;
    // Parts are ordered by id. A synthetic one goes to the model, and is not shown.
    const id = `${parts.at(-1).id}L`;
    if (text) parts.push({ id, sessionID: session.id, messageID: message.id, type: 'text', text, synthetic: true });
  }

  async function startSession(session, source) {
    const { additionalContext } = await ask('SessionStart', session.id, { source });
    session.hasStarted = true;
    session.unsent = additionalContext && joined([additionalContext, NAMING]);
  }

  async function endTurn(session) {
    const { id, error, reply, isWorking } = session;
    Object.assign(session, { isWorking: false, error: undefined });
    if (!isWorking) return;
    if (!error) await ask('Stop', id, { last_assistant_message: reply });
    else if (error.name === 'MessageAbortedError') await ask('Interrupt', id);
    else await ask('StopFailure', id, { error: error.data?.message ?? error.name });
    startWaiter(session);
  }

  /** OpenCode takes no prompt when it resumes, and tells plugins nothing, so a waiting message has to wake the session. */
  async function resume(session) {
    const { data } = await client.session.messages({ path: { id: session.id } });
    session.choices = choicesOf(data.findLast(({ info }) => info.role === 'user').info);
    await ask('Resumed', session.id);
    startWaiter(session);
  }

  async function endSession(session) {
    session.waiter?.kill();
    // A session that was only looked at has no choices, and Ledgerbar has not heard of it.
    if (session.choices) await ask('SessionEnd', session.id);
  }

  function openDialog({ id, sessionID, tool, permission }) {
    const call = calls.get(tool?.callID) ?? { tool_name: permission };
    dialogs.set(id, call);
    return report('PermissionRequest', sessionID, call);
  }

  function closeDialog({ requestID, sessionID }) {
    const call = dialogs.get(requestID);
    dialogs.delete(requestID);
    return call && report('DialogClosed', sessionID, call);
  }

  function takeCall(callID) {
    const call = calls.get(callID);
    calls.delete(callID);
    return call;
  }

  const listeners = {
    'permission.asked': openDialog,
    'question.asked': openDialog,
    'permission.replied': closeDialog,
    'question.replied': closeDialog,
    'question.rejected': closeDialog,
    // No handler is called for a tool that fails.
    'message.part.updated'({ part }) {
      const call = part.state?.status === 'error' && takeCall(part.callID);
      return call && report('PostToolUseFailure', part.sessionID, call);
    },
    'session.error': ({ sessionID, error }) => sessionID && forMain(sessionID, (session) => (session.error = error)),
    'session.compacted': ({ sessionID }) =>
      forMain(sessionID, (session) => {
        // An overflow of the context is reported as an error, and then mended by compacting.
        session.error = undefined;
        return startSession(session, 'compact');
      }),
    'session.idle': ({ sessionID }) => forMain(sessionID, endTurn),
    'session.deleted': ({ info }) => sessions.has(info.id) && forMain(info.id, endSession),
  };

  const listing = { hook_event_name: 'ListTools', cwd: directory };
  const { tools = [] } = (await guarded(() => askHook(hook, listing))) ?? {};
  const toolsByName = new Map(tools.map((tool) => [PREFIX + tool.name, tool]));
  const asTool = ({ name, description, inputSchema }) => ({
    description,
    args: inputSchema.properties,
    execute: async (input, { sessionID }) =>
      toolText(await ask('CallTool', sessionID, { tool_name: name, tool_input: input })),
  });

  const handlers = {
    event: ({ event }) => listeners[event.type]?.(event.properties),
    'chat.message': ({ sessionID }, output) => forMain(sessionID, (session) => beginTurn(session, output)),

    // From `args` alone, OpenCode would make every parameter a required one.
    'tool.definition'({ toolID }, output) {
      if (toolsByName.has(toolID)) output.jsonSchema = toolsByName.get(toolID).inputSchema;
    },

    // After a compaction, the context stays here until there is a prompt to carry it.
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      const unsent = sessions.has(sessionID) && (await forMain(sessionID, (session) => session.unsent));
      if (unsent) system.push(unsent);
    },

    // The last handler that OpenCode waits for in a turn. A prompt that is added now keeps the turn going.
    async 'experimental.text.complete'({ sessionID }, { text }) {
      const prompt = await forMain(sessionID, async (session) => {
        // The owner may compact an idle session, and its summary is no turn.
        if (!session.isWorking) return undefined;
        session.reply = text;
        const { additionalContext } = await ask('ReplyWritten', sessionID);
        return additionalContext && promptOf(session, additionalContext, { noReply: true });
      });
      if (prompt) await client.session.prompt(prompt);
    },

    async 'shell.env'({ sessionID }, { env }) {
      if (sessionID) env.OPENCODE_SESSION_ID = (await mainOf(sessionID)).id;
    },

    async 'tool.execute.after'({ sessionID, callID }, output) {
      const ending = { ...takeCall(callID), tool_response: { exit_code: output?.metadata?.exit } };
      const { additionalContext: text } = await report('PostToolUse', sessionID, ending);
      if (!text) return;
      // The result of an MCP server's tool is a list of parts.
      if (Array.isArray(output.content)) output.content.push({ type: 'text', text });
      else output.output = joined([output.output, text]);
    },

    dispose() {
      isDisposed = true;
      return Promise.all([...sessions.keys()].map((id) => forMain(id, endSession)));
    },
  };

  /** The one handler that may throw, since that is how a call is refused. */
  async function beforeTool(input, output) {
    const reply = await guarded(() => {
      const call = { tool_name: input.tool, tool_use_id: input.callID, tool_input: output.args };
      calls.set(input.callID, call);
      return report('PreToolUse', input.sessionID, call);
    });
    if (!reply?.permissionDecisionReason) return;
    calls.delete(input.callID);
    throw new Error(reply.permissionDecisionReason);
  }

  const resumed = process.env.LEDGERBAR_RESUMED;
  // The programs that the agent starts must not inherit it.
  delete process.env.LEDGERBAR_RESUMED;
  // Not waited for: OpenCode answers its plugins only once they have all loaded.
  if (resumed) void guarded(() => forMain(resumed, resume));

  const safely =
    (handler) =>
    async (...given) => {
      await guarded(() => handler(...given));
    };
  return {
    ...Object.fromEntries(Object.entries(handlers).map(([name, handler]) => [name, safely(handler)])),
    'tool.execute.before': beforeTool,
    tool: Object.fromEntries([...toolsByName].map(([name, tool]) => [name, asTool(tool)])),
  };
}
