import * as actions from '../../parked/actions';
import { handOffProject } from '../../parked/hand-offs';
import { excerptsFor, finderIn, parkedRow } from '../../workspace/model/parked-rows';
import type { Context, Handlers } from '../define';
import type { parkedOperations } from './contract';

async function reported<T>(context: Context, write: Promise<T>): Promise<T> {
  const result = await write;
  await context.onWritten?.({ kind: 'parked' });
  return result;
}

export const handlers: Handlers<typeof parkedOperations> = {
  'parked.list': actions.list,

  'parked.show': ({ id }, context) =>
    actions.show(id, context, async (item, similar) => {
      const { home, workspace } = context;
      const repo = workspace && finderIn(workspace)(item.project);
      const excerptOf = await excerptsFor([item]);
      const isQueued = handOffProject(home, item.id) !== undefined;
      return parkedRow(item, { home, repo, similar, excerpt: excerptOf(item), isQueued });
    }),

  'parked.add': (input, context) => reported(context, actions.park(input, context)),
  'parked.update': (input, context) => reported(context, actions.update(input, context)),
  'parked.decide': (input, context) => reported(context, actions.decide(input, context)),
  'parked.merge': (input, context) => reported(context, actions.merge(input, context)),
  'parked.undo': ({ token }, context) => reported(context, actions.undo(token, context)),
  'parked.delete': ({ id }, context) => reported(context, actions.remove(id, context)),
  'parked.queue': ({ id, cancel }, context) => reported(context, actions.queue(id, !cancel, context)),
};
