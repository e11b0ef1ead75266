import { inboxOf } from '../../workspace/queries/inbox';
import type { Context, Handlers } from '../define';
import { openWorkspace } from '../open-workspace';
import type { overviewOperations } from './contract';

/** Both say what is stale, which depends on what has been committed. */
async function checkedWorkspace(context: Context) {
  const workspace = await openWorkspace(context);
  await workspace.checkCommits();
  return workspace;
}

export const handlers: Handlers<typeof overviewOperations> = {
  inbox: async (_input, context) => inboxOf(await checkedWorkspace(context)),

  async repos(_input, context) {
    const { repositories } = await checkedWorkspace(context);
    return { repos: repositories.map((repository) => repository.summary()) };
  },
};
