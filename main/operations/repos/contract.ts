import * as z from 'zod/mini';
import { ANYONE, COMMAND_LINE, contracts, PANEL, type Result, returns } from '../define';
import { about, flag } from '../fields';
import type { scanFolders } from './scan';

const path = z.string();

/** The page never names a new folder: those come from a dialog, a drop, or an offer that the app made. */
export const repoOperations = contracts('repos', {
  'repos.add': {
    summary: 'Add the repository that holds a path.',
    input: z.strictObject({ path }),
    callers: COMMAND_LINE,
    effect: 'writes',
    output: returns<{ root: string; message: string }>(),
  },

  'repos.remove': {
    summary: 'Stop watching a repository. Its files are left alone.',
    input: z.strictObject({ path }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<{ root: string; message: string }>(),
  },

  'repos.restore': {
    summary: 'Put a removed repository back on the list.',
    input: z.strictObject({ path }),
    callers: PANEL,
    effect: 'writes',
    output: returns<{ root: string }>(),
  },

  'repos.update': {
    summary: 'Pin, mute or snooze a repository.',
    input: z.strictObject({ root: path, pinned: flag, muted: flag, snoozedUntil: z.optional(z.number()) }),
    callers: PANEL,
    effect: 'writes',
    output: returns<{ root: string }>(),
  },

  'repos.scan': {
    summary: 'Find the repositories below a folder, and add those that have tasks.',
    input: z.strictObject({ path }),
    callers: COMMAND_LINE,
    effect: 'writes',
    output: returns<Result<typeof scanFolders>>(),
  },

  trust: {
    summary: 'Let Ledgerbar follow one symbolic link in a repository.',
    input: z.strictObject({
      link: path,
      remove: about('Stop trusting it', flag),
      preview: flag,
      target: about('Where the link led when the owner was asked', z.optional(path)),
    }),
    callers: ['terminal'],
    effect: 'writes',
    output: returns<{ link: string; target: string | undefined; message: string }>(),
  },
});
