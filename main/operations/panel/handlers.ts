import { restIfDue } from '../../fs/pace';
import { parkedRows } from '../../workspace/model/parked-rows';
import { activityPage } from '../../workspace/queries/activity';
import { closedTasks } from '../../workspace/queries/closed';
import { findTasks } from '../../workspace/queries/find';
import { dependencyGraph } from '../../workspace/queries/graph';
import { openProposals } from '../../workspace/queries/inbox';
import { newsSince } from '../../workspace/queries/news';
import { rowPage, topRows } from '../../workspace/queries/row-pages';
import { taskDetail } from '../../workspace/queries/task-detail';
import type { Context, Handlers } from '../define';
import { openWorkspace } from '../open-workspace';
import type { panelOperations } from './contract';

async function placeOf(root: string, context: Context) {
  const workspace = await openWorkspace(context);
  return workspace.require(root);
}

async function repositoryOf(root: string, context: Context) {
  const { repository } = await placeOf(root, context);
  return repository;
}

export const handlers: Handlers<typeof panelOperations> = {
  'panel.repo': async ({ root, rows, after }, context) => rowPage(await repositoryOf(root, context), rows, after),
  'panel.top': async ({ root }, context) => topRows(await repositoryOf(root, context)),
  'panel.proposals': async (_input, context) => openProposals(await openWorkspace(context)),
  'panel.worktrees': async ({ root }, context) => (await repositoryOf(root, context)).overview().worktrees,
  'panel.graph': async ({ root }, context) => dependencyGraph(await repositoryOf(root, context)),
  'panel.closed': async ({ root }, context) => closedTasks(await repositoryOf(root, context)),

  async 'panel.task'({ root, slug }, context) {
    const { repository, checkout } = await placeOf(root, context);
    return taskDetail(repository, checkout, slug, context.home);
  },

  'panel.activity': ({ root, before }) => activityPage(root, before),

  'panel.news': async ({ since }, context) => newsSince(await openWorkspace(context), since),

  async 'panel.find'({ text, prefer }, context) {
    const { repositories } = await openWorkspace(context);
    return findTasks(repositories, text, prefer);
  },

  async 'parked.rows'({ repo }, context) {
    const workspace = await openWorkspace(context);
    const all = await parkedRows(workspace, () => true);
    const rows = all.filter((row) => !repo || row.repo === repo);
    const unreadable = workspace.parked.faults;
    // Encoding thousands of rows for the page is a long step of its own.
    await restIfDue();
    return { rows, unreadable };
  },
};
