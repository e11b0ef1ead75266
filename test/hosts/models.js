import { modelServer } from '../support/model-server';

function stream(response, events, end = '') {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(
    events.map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`).join('') +
      end,
  );
}

// Each writes one step, a text or a tool call. A host that has no protocol of its own here speaks `chatCompletions`.
const protocols = {
  claude(response, { text, tool, input }, id) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    stream(response, [
      {
        type: 'message_start',
        message: { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: tool
          ? { type: 'tool_use', id: `toolu_${id}`, name: tool, input: {} }
          : { type: 'text', text: '' },
      },
      {
        type: 'content_block_delta',
        index: 0,
        delta: tool ? { type: 'input_json_delta', partial_json: JSON.stringify(input) } : { type: 'text_delta', text },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ]);
  },
  codex(response, { text, tool, input }, id) {
    const item = tool
      ? {
          type: 'custom_tool_call',
          call_id: `call_${id}`,
          name: 'exec',
          input: `text(await tools.${tool}(${JSON.stringify(input)}))`,
        }
      : { type: 'message', role: 'assistant', id: `msg_${id}`, content: [{ type: 'output_text', text }] };
    stream(response, [
      { type: 'response.created', response: { id: `r${id}` } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: `r${id}` } },
    ]);
  },
  gemini(response, { text, tool, input }) {
    const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
    stream(response, [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }]);
  },
  chatCompletions(response, { text, tool, input }, id) {
    const delta = tool
      ? {
          tool_calls: [
            {
              index: 0,
              id: `call_${id}`,
              type: 'function',
              function: { name: tool, arguments: JSON.stringify(input) },
            },
          ],
        }
      : { content: text };
    const choices = [
      { index: 0, delta: { role: 'assistant', ...delta } },
      { index: 0, delta: {}, finish_reason: tool ? 'tool_calls' : 'stop' },
    ];
    stream(
      response,
      choices.map((choice) => ({ id: `c${id}`, choices: [choice] })),
      'data: [DONE]\n\n',
    );
  },
};

/**
 * Answers a host's requests from `steps`, and then with plain text. `turns` holds the requests that were answered so.
 * A step is `{ text }` or `{ tool, input }`, or a function that is given the response and may fail it or leave it open.
 * A step's `before` runs while the host waits for that answer.
 */
export async function scriptedModel(host) {
  const model = { steps: [], turns: [] };
  const server = await modelServer(async (request, response) => {
    // A host also asks for a title: Codex in a fixed format, and the others with no tools.
    const isTurn = host === 'codex' ? !request.body.text?.format : request.body.tools?.length > 0;
    if (isTurn) model.turns.push(request.text);
    const step = (isTurn && model.steps.shift()) || { text: 'Done.' };
    await step.before?.();
    if (typeof step === 'function') step(response);
    else (protocols[host] ?? protocols.chatCompletions)(response, step, server.requests.length);
  });
  return Object.assign(model, { url: server.url });
}
