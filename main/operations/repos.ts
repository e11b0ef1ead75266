import * as z from 'zod/mini';
import { ANYONE, define, PANEL } from './define';

const list = () => import('./repo-list');
const workspaceModule = () => import('./open-workspace');
const path = z.string();
/** The page never names a new folder: those come from a dialog or a drop. */
const COMMAND_LINE = ['terminal', 'agent'] as const;

export const repoOperations = {
  inbox: define({
    summary: 'List what waits for you in every recent repository.',
    input: z.strictObject({}),
    callers: ANYONE,
    async run(_input, context) {
      const [{ openWorkspace }, { inboxOf }] = await Promise.all([
        workspaceModule(),
        import('../workspace/queries/inbox'),
      ]);
      return inboxOf(await openWorkspace(context));
    },
  }),

  repos: define({
    summary: 'List the recent repositories.',
    input: z.strictObject({}),
    callers: ANYONE,
    async run(_input, context) {
      const { repositories } = await (await workspaceModule()).openWorkspace(context);
      return { repos: repositories.map((repository) => repository.summary()) };
    },
  }),

  'repos.add': define({
    summary: 'Add the repository that holds a path.',
    input: z.strictObject({ path }),
    callers: COMMAND_LINE,
    run: async (input, context) => (await list()).addRepository(input.path, context),
  }),

  'repos.remove': define({
    summary: 'Stop watching a repository. Its files are left alone.',
    input: z.strictObject({ path }),
    callers: ANYONE,
    async run(input, context) {
      const { root } = await (await list()).updateRepository(input.path, { removed: true }, context);
      return { root, message: `Removed ${root} from the list.` };
    },
  }),

  'repos.update': define({
    summary: 'Pin, mute or snooze a repository.',
    input: z.strictObject({
      root: path,
      pinned: z.optional(z.boolean()),
      muted: z.optional(z.boolean()),
      snoozedUntil: z.optional(z.number()),
    }),
    callers: PANEL,
    run: async ({ root, ...change }, context) => (await list()).updateRepository(root, change, context),
  }),

  trust: define({
    summary: 'Let Ledgerbar follow one symbolic link in a repository.',
    input: z.strictObject({
      link: path,
      remove: z.optional(z.boolean()),
      preview: z.optional(z.boolean()),
      /** Where the link led when the owner was asked. */
      target: z.optional(path),
    }),
    callers: ['terminal'],
    run: async (input, context) => (await import('./trust')).trustLink(input, context),
  }),

  'repos.scan': define({
    summary: 'Find and add the ledgers below a folder.',
    input: z.strictObject({ path }),
    callers: COMMAND_LINE,
    run: async (input, context) => (await list()).scanFolder(input.path, context),
  }),
};
