import { expect, it } from 'vitest';
import { findHost } from '../../main/hosts/list';

const whole = { kind: 'task-list', tasks: [{ title: 'Add jitter', status: 'pending' }] };

it.each([
  ['claude', 'TodoWrite', { todos: [{ content: 'Add jitter', status: 'pending' }] }, whole],
  [
    'claude',
    'TaskUpdate',
    { taskId: '1', status: 'completed' },
    { kind: 'task-list-entry', task: { id: '1', status: 'completed' } },
  ],
  ['codex', 'update_plan', { plan: [{ step: 'Add jitter', status: 'pending' }] }, whole],
  ['dsh', 'todo_write', { todos: [{ content: 'Add jitter', status: 'pending' }] }, whole],
  // A list that is missing must not read as an empty one, which would drop every item.
  ['codex', 'update_plan', null, { kind: 'other' }],
])('decodes the task list of %s from %s with %j', (host, tool_name, tool_input, call) => {
  const request = findHost(host).hooks.decode({ hook_event_name: 'PostToolUse', tool_name, tool_input }, 'linux');
  expect(request.event.call).toEqual(call);
});
