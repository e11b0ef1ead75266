import type { ToolCall } from '../../agents/events';
import { isFromCursor } from '../cursor/events';
import type { HookRequest, OwnerCommand } from '../host';
import { decodeEvent, eventRequest, senderOf } from '../protocol/events';
import { type Fields, fieldsIn, textIn } from '../protocol/fields';
import { decodeToolCall, type ReportedCall, wholeTaskList } from '../protocol/tool-calls';

const SLASH_COMMAND = /^\/(?:ledgerbar:)?(todos?)(?=\s|$)\s*(\S*)\s*(?:-([dpn])\s+)?([^]*)/;
const KIND_FLAGS = { d: 'deferred', p: 'proposal', n: 'discussion' } as const;
const USAGE = 'Use /todo add [-d|-p|-n] <text>, /todo done <id>, or /todos [all].';

function slashCommandIn(prompt: string): OwnerCommand | undefined {
  const [, name, verb, flag, text = ''] = SLASH_COMMAND.exec(prompt) ?? [];
  if (name === undefined) return undefined;
  if (name === 'todos') return { kind: 'list', scope: /\ball\b/.test(prompt) ? 'all' : 'project' };
  if (verb === 'done') return { kind: 'done', id: text };
  if (verb !== 'add') return { kind: 'unknown', usage: USAGE };
  return { kind: 'add', title: text, itemKind: flag ? KIND_FLAGS[flag as keyof typeof KIND_FLAGS] : 'todo' };
}

function taskListEntry({ input, response }: ReportedCall): ToolCall {
  // A new task's id is only in the response.
  const id = textIn(input.taskId ?? fieldsIn(fieldsIn(response).task).id);
  if (!id) return { kind: 'other' };
  const title = textIn(input.subject);
  const status = textIn(input.status);
  return { kind: 'task-list-entry', task: { id, ...(title && { title }), ...(status && { status }) } };
}

function decodeCall(call: ReportedCall): ToolCall {
  if (call.name === 'TodoWrite') return wholeTaskList(call.input.todos, 'content');
  if (call.name === 'TaskCreate' || call.name === 'TaskUpdate') return taskListEntry(call);
  // On Windows its Bash tool runs Git's bash.
  return decodeToolCall(call, true);
}

/** A command that fails has an event of its own, whose error starts with the code. */
function exitCodeIn(input: Fields): number | undefined {
  if (input.hook_event_name === 'PostToolUseFailure') {
    const code = /^.*\b(?:exit|status) code (\d+)/i.exec(textIn(input.error))?.[1];
    return code === undefined || input.is_interrupt ? undefined : Number(code);
  }
  // A command that outlasts its time goes on in the background. One that ends in `grep` may fail and be excused.
  const { backgroundTaskId, interrupted, returnCodeInterpretation } = fieldsIn(input.tool_response);
  const isInBackground = backgroundTaskId ?? fieldsIn(input.tool_input).run_in_background;
  return isInBackground || interrupted || returnCodeInterpretation ? undefined : 0;
}

export function decode(sent: unknown): HookRequest | undefined {
  const input = fieldsIn(sent);
  // Cursor's own hooks report that session.
  if (isFromCursor(input)) return undefined;
  const event = decodeEvent(input, decodeCall, exitCodeIn);
  const command = event?.kind === 'prompt' && event.isFromOwner ? slashCommandIn(event.text) : undefined;
  if (!command) return eventRequest(input, event);
  // A blocked prompt never reaches the model, and its reason is shown to the owner.
  return { kind: 'owner-command', ...senderOf(input), command, encode: (reason) => ({ decision: 'block', reason }) };
}
