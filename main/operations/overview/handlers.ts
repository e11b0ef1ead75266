import { inboxOf } from '../../workspace/queries/inbox';
import type { Handlers } from '../define';
import { openWorkspace } from '../open-workspace';
import type { overviewOperations } from './contract';

export const handlers: Handlers<typeof overviewOperations> = {
  inbox: async (_input, context) => inboxOf(await openWorkspace(context)),

  async repos(_input, context) {
    const { repositories } = await openWorkspace(context);
    return { repos: repositories.map((repository) => repository.summary()) };
  },
};
