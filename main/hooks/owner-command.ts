import type { OwnerCommand } from '../hosts/host';
import { call } from '../operations/call';
import type { Context } from '../operations/define';
import { parkedOperations as operations } from '../operations/parked/contract';
import { itemLines } from '../parked/lines';

const LINES_SHOWN = 100;

/** The command is the owner's own words, so it runs as theirs. Returns the text to show them. */
export async function runOwnerCommand(command: OwnerCommand, given: Context): Promise<string> {
  const context: Context = { ...given, caller: 'terminal', waitMs: 3000 };
  switch (command.kind) {
    case 'list': {
      const reply = await call(operations['parked.list'], { scope: command.scope }, context);
      return reply.ok ? itemLines(reply.value).slice(0, LINES_SHOWN).join('\n') : reply.message;
    }
    case 'add': {
      const reply = await call(operations['parked.add'], { title: command.title, kind: command.itemKind }, context);
      return reply.ok ? reply.value.message : reply.message;
    }
    case 'done': {
      const reply = await call(operations['parked.decide'], { id: command.id, decision: 'done' }, context);
      return reply.ok ? reply.value.message : reply.message;
    }
    case 'unknown':
      return command.usage;
  }
}
