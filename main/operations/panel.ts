import * as z from 'zod/mini';
import { type Context, define, PANEL } from './define';
import { slug, title } from './fields';
import { change } from './lazy-change';

const root = z.string();
const workspaceOf = async (context: Context) => (await import('./open-workspace')).openWorkspace(context);
const place = async (input: { root: string }, context: Context) => (await workspaceOf(context)).require(input.root);

async function sourceOf(input: { root: string; slug: string }, context: Context) {
  const { workSource } = await import('../workspace/queries/task-detail');
  return workSource((await place(input, context)).checkout, input.slug);
}

/** What the panel shows. */
export const panelOperations = {
  'panel.repo': define({
    summary: 'A repository’s tasks, across its worktrees.',
    input: z.strictObject({ root }),
    callers: PANEL,
    run: async (input, context) => (await place(input, context)).repository.view(),
  }),

  'panel.worktrees': define({
    summary: 'A repository’s worktrees, without its tasks.',
    input: z.strictObject({ root }),
    callers: PANEL,
    run: async (input, context) => (await place(input, context)).repository.view().worktrees,
  }),

  'panel.task': define({
    summary: 'One task in full, open or closed.',
    input: z.strictObject({ root, slug }),
    callers: PANEL,
    async run(input, context) {
      const { repository, checkout } = await place(input, context);
      return (await import('../workspace/queries/task-detail')).taskDetail(repository, checkout, input.slug);
    },
  }),

  'panel.work': define({
    summary: 'The commits and changed files of a task.',
    input: z.strictObject({ root, slug }),
    callers: PANEL,
    run: async (input, context) => (await import('../review/work')).readWork(await sourceOf(input, context)),
  }),

  'panel.diff': define({
    summary: 'The diff of one changed file of a task.',
    input: z.strictObject({ root, slug, path: z.string() }),
    callers: PANEL,
    run: async (input, context) =>
      (await import('../review/file-diff')).readFileDiff(await sourceOf(input, context), input.path),
  }),

  'panel.graph': define({
    summary: 'A repository’s dependencies.',
    input: z.strictObject({ root }),
    callers: PANEL,
    run: async (input, context) =>
      (await import('../workspace/queries/graph')).dependencyGraph((await place(input, context)).repository),
  }),

  'panel.closed': define({
    summary: 'A repository’s closed tasks.',
    input: z.strictObject({ root }),
    callers: PANEL,
    run: async (input, context) =>
      (await import('../workspace/queries/closed')).closedTasks((await place(input, context)).repository),
  }),

  'panel.uncommitted': define({
    summary: 'Sign-offs in a repository’s worktrees that are not committed yet.',
    input: z.strictObject({ root }),
    callers: PANEL,
    run: async (input, context) =>
      (await import('../workspace/queries/closed')).uncommittedSignoffs((await place(input, context)).repository),
  }),

  'panel.activity': define({
    summary: 'The checkpoint and a page of the log.',
    input: z.strictObject({ root, before: z.optional(z.int().check(z.gte(1))) }),
    callers: PANEL,
    async run(input, context) {
      const { repository, checkout } = await place(input, context);
      return (await import('../workspace/queries/activity')).activityPage(repository, checkout, input.before);
    },
  }),

  'panel.news': define({
    summary: 'What happened in all repositories after a time.',
    input: z.strictObject({ since: z.number() }),
    callers: PANEL,
    run: async (input, context) =>
      (await import('../workspace/queries/activity')).activitySince(
        (await workspaceOf(context)).repositories,
        input.since,
      ),
  }),

  'panel.find': define({
    summary: 'Open tasks by label, in all repositories.',
    input: z.strictObject({ text: title, prefer: z.optional(root) }),
    callers: PANEL,
    run: async (input, context) =>
      (await import('../workspace/queries/find')).findTasks(
        (await workspaceOf(context)).repositories,
        input.text,
        input.prefer,
      ),
  }),

  'panel.add': define({
    summary: 'Add a task from its title alone.',
    input: z.strictObject({ root, title }),
    callers: PANEL,
    async run(input, context) {
      const { deriveSlug } = await import('../ledger/derive-slug');
      return change(input, context, (draft, { addTask, recordAuthor }, head) => {
        const added = addTask(draft, { slug: deriveSlug(draft, input.title), title: input.title }, head);
        recordAuthor(draft, added.slug, context.caller);
        return added;
      });
    },
  }),
};
