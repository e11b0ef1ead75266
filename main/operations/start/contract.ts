import * as z from 'zod/mini';
import { HOST_IDS, type HostId, HOSTS } from '../../hosts/list';
import { contracts, PANEL, returns } from '../define';
import { about, flag, root, slug } from '../fields';

const notStartable = HOSTS.filter(({ starting }) => !starting).map(({ id }) => id);

const newAgent = z.strictObject({
  root,
  slug,
  agent: about(`The host, if not the one last used. Not ${notStartable.join(' or ')}`, z.optional(z.enum(HOST_IDS))),
  worktree: about('In a new worktree, on a new branch', flag),
});

export interface StartChoices {
  /** Those that are installed, the last used first. */
  hosts: { id: HostId; name: string }[];
  /** Of the checkout that an agent is opened in, unless it gets a new worktree. */
  branch: string | undefined;
  canMakeWorktree: boolean;
  /** For the owner to paste into a shell. */
  command: string;
}

export const startOperations = contracts('start', {
  start: {
    summary: 'Open a new agent on a task, in this terminal.',
    input: newAgent,
    callers: ['terminal'],
    effect: 'writes',
    output: returns<{ hasFailed: boolean; message: string }>(),
  },

  'start.choices': {
    summary: 'List the ways in which a new agent can be opened on a task.',
    input: z.strictObject({ root, slug }),
    callers: PANEL,
    effect: 'runs-git',
    output: returns<StartChoices>(),
  },

  'start.open': {
    summary: 'Open a new agent on a task, in a new window of your terminal.',
    input: newAgent,
    callers: PANEL,
    effect: 'writes',
    output: returns<{ hostName: string; newBranch: string | undefined }>(),
  },

  'start.give': {
    summary: 'Give a task to an idle agent of its repository.',
    input: z.strictObject({ root, slug, session: z.string() }),
    callers: PANEL,
    effect: 'writes',
    output: returns<{ isWaking: boolean }>(),
  },
});
