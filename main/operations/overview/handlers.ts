import { inboxOf } from '../../workspace/queries/inbox';
import type { Context, Handlers } from '../define';
import { checkLandings, removableWorktrees } from '../landing/following';
import { openWorkspace } from '../open-workspace';
import { readWaitingSources } from '../source-views/summarise';
import type { overviewOperations } from './contract';

/** Both say what is stale, which depends on what has been committed. */
async function checkedWorkspace(context: Context) {
  const workspace = await openWorkspace(context);
  await workspace.checkCommits();
  return workspace;
}

export const handlers: Handlers<typeof overviewOperations> = {
  async inbox(_input, context) {
    // The app follows the branches itself, and runs no git on the thread that has its live view.
    if (context.workspace) return { ...(await inboxOf(await checkedWorkspace(context))), removable: [] };
    await checkLandings(context);
    const workspace = await checkedWorkspace(context);
    readWaitingSources(workspace);
    const removable = await removableWorktrees(context);
    return { ...(await inboxOf(workspace)), removable };
  },

  async repos(_input, context) {
    const { repositories } = await checkedWorkspace(context);
    return { repos: repositories.map((repository) => repository.summary()) };
  },
};
