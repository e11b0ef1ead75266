import { call } from '../operations/call';
import type { Context } from '../operations/define';
import { parkedOperations as operations } from '../operations/parked/contract';
import { itemLines } from '../parked/lines';

const KINDS = { d: 'deferred', p: 'proposal', n: 'discussion' } as const;
const USAGE = 'Use /todo add [-d|-p|-n] <text>, /todo done <id>, or /todos [all].';

/** `/todo` and `/todos` are the owner's own words, and need no model. */
export async function slashCommand(prompt: string, given: Context): Promise<string> {
  const context: Context = { ...given, caller: 'terminal', waitMs: 3000 };
  const [, name, verb, flag, text = ''] =
    /^\/(?:ledgerbar:)?(todos?)\s*(\S*)\s*(?:-([dpn])\s+)?([^]*)/.exec(prompt) ?? [];
  if (name === 'todos') {
    const listed = await call(
      operations['parked.list'],
      { scope: /\ball\b/.test(prompt) ? 'all' : 'project' },
      context,
    );
    return listed.ok ? itemLines(listed.value).slice(0, 100).join('\n') : listed.message;
  }
  if (verb !== 'add' && verb !== 'done') return USAGE;
  const kind = flag ? KINDS[flag as keyof typeof KINDS] : 'todo';
  const reply = await (verb === 'add'
    ? call(operations['parked.add'], { title: text, kind }, context)
    : call(operations['parked.decide'], { id: text, decision: 'done' }, context));
  return reply.ok ? reply.value.message : reply.message;
}
