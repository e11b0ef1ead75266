import * as z from 'zod/mini';
import type { Priority } from '../../ledger/priority';
import type { State } from '../../ledger/states';
import type { Source } from '../../sources/types';
import type { Changed } from '../change-ledger';
import { ANYONE, contracts, PANEL, returns } from '../define';
import { about, flag, root, word } from '../fields';

export interface ImportedTask {
  slug: string;
  title: string;
  state: State;
  priority: Priority;
  /** Its `source` key. */
  source: string;
  criteria: number;
  dependsOn: string[];
}

/** A plan or an item that gets no task. One that is `tracked` has the task `slug` already. */
export interface LeftOut {
  source: string;
  title: string;
  why: 'tracked' | 'finished' | 'dropped' | 'empty';
  slug?: string;
}

/** The task `slug` does not wait for `on`: an id in its source, or for a cycle another task's slug. */
export interface LostDependency {
  slug: string;
  on: string;
  why: 'unknown' | 'untracked' | 'cycle';
}

export interface ImportReport {
  root: string;
  /** The ledger's folder. */
  ledger: string;
  createsLedger: boolean;
  isApplied: boolean;
  added: ImportedTask[];
  leftOut: LeftOut[];
  lostDependencies: LostDependency[];
  faults: (Source['faults'][number] & { message: string })[];
  /** Names exactly the tasks in `added`. */
  digest: string;
}

const path = z.string().check(z.minLength(1));

/** Making ledger tasks from other tools' task files, which are only read. */
export const importOperations = contracts('import', {
  'source.track': {
    summary: 'Make one task from a plan, or from one item of a plan or a tracker.',
    input: z.strictObject({ root, path: about('The source, from the root', path), id: about('The item', word) }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<{ slug: string; isNew: boolean; lostDependencies: LostDependency[] }>>(),
  },

  'source.import': {
    summary: 'Make tasks from another tool’s plans or tracker.',
    input: z.strictObject({
      root,
      path: about('A task file, or a folder of them', path),
      dry_run: about('Only show what would be added', flag),
      digest: about('Of the preview that was agreed to', word),
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<ImportReport>(),
  },

  'source.locate': {
    summary: 'Find the file and line where a task’s source now is.',
    input: z.strictObject({ root, source: about('The task’s source key', path) }),
    callers: PANEL,
    effect: 'reads-logs',
    output: returns<{ path: string; line?: number }>(),
  },
});
