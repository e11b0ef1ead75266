import * as z from 'zod/mini';
import type { ParkedStore } from '../../parked/store';
import type { parkedRows } from '../../workspace/model/parked-rows';
import type { RepoView } from '../../workspace/model/types';
import type { activityPage } from '../../workspace/queries/activity';
import type { closedTasks } from '../../workspace/queries/closed';
import type { findTasks } from '../../workspace/queries/find';
import type { dependencyGraph } from '../../workspace/queries/graph';
import type { newsSince } from '../../workspace/queries/news';
import type { RowPage } from '../../workspace/queries/row-pages';
import type { taskDetail } from '../../workspace/queries/task-detail';
import { contracts, PANEL, type Result, returns } from '../define';
import { slug, title } from '../fields';

const root = z.string();

/** What the panel shows. These answer from the live view. */
export const panelOperations = contracts('panel', {
  'panel.repo': {
    summary: 'A repository’s tasks, across its worktrees, a page at a time: all, or those that wait for the owner.',
    input: z.strictObject({ root, rows: z.enum(['all', 'waiting']), after: z.optional(z.string()) }),
    callers: PANEL,
    effect: 'reads',
    output: returns<RowPage>(),
  },
  'panel.top': {
    summary: 'A repository’s first tasks in each state, to show while the pages arrive.',
    input: z.strictObject({ root }),
    callers: PANEL,
    effect: 'reads',
    output: returns<RepoView>(),
  },

  'panel.worktrees': {
    summary: 'A repository’s worktrees, without its tasks.',
    input: z.strictObject({ root }),
    callers: PANEL,
    effect: 'reads',
    output: returns<RepoView['worktrees']>(),
  },

  'panel.task': {
    summary: 'One task in full, open or closed.',
    input: z.strictObject({ root, slug }),
    callers: PANEL,
    effect: 'reads',
    output: returns<Result<typeof taskDetail>>(),
  },

  'panel.graph': {
    summary: 'A repository’s dependencies.',
    input: z.strictObject({ root }),
    callers: PANEL,
    effect: 'reads',
    output: returns<Result<typeof dependencyGraph>>(),
  },

  'panel.closed': {
    summary: 'A repository’s closed tasks.',
    input: z.strictObject({ root }),
    callers: PANEL,
    effect: 'reads',
    output: returns<Result<typeof closedTasks>>(),
  },

  'panel.activity': {
    summary: 'The checkpoint and a page of the log.',
    input: z.strictObject({ root, before: z.optional(z.int().check(z.gte(1))) }),
    callers: PANEL,
    effect: 'reads-logs',
    output: returns<Result<typeof activityPage>>(),
  },

  'panel.news': {
    summary: 'The tasks that finished, asked, got stuck or landed after a time.',
    input: z.strictObject({ since: z.number() }),
    callers: PANEL,
    effect: 'reads',
    output: returns<Result<typeof newsSince>>(),
  },

  'panel.find': {
    summary: 'Open tasks by label, in all repositories.',
    input: z.strictObject({ text: title, prefer: z.optional(root) }),
    callers: PANEL,
    effect: 'reads',
    output: returns<Result<typeof findTasks>>(),
  },

  'panel.proposals': {
    summary: 'The agents’ proposals that wait for the owner.',
    input: z.strictObject({}),
    callers: PANEL,
    effect: 'reads',
    output: returns<Result<typeof parkedRows>>(),
  },

  'parked.rows': {
    summary: 'Every parked item of one repository, or of all.',
    input: z.strictObject({ repo: z.optional(root) }),
    callers: PANEL,
    effect: 'reads',
    output: returns<{ rows: Result<typeof parkedRows>; unreadable: ParkedStore['faults'] }>(),
  },
});
