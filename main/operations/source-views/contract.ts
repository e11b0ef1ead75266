import * as z from 'zod/mini';
import type { Source, SourceItem } from '../../sources/types';
import type { SourceSummary } from '../../workspace/model/source-list';
import type { SourceWaitRow } from '../../workspace/queries/source-waits';
import { contracts, PANEL, returns } from '../define';

/** The slug of the task that tracks it. */
interface Tracked {
  trackedBy?: string;
}

export interface OpenedSource extends Source, Tracked {
  items: (SourceItem & Tracked)[];
  /** A plan can be tracked as one task. A tracker's items are tracked one by one. */
  isPlan: boolean;
}

const root = z.string();
const ref = z.string();

/** How the panel shows other tools' task files. */
export const sourceViewOperations = contracts('source-views', {
  'sources.summaries': {
    summary: 'List a repository’s plans and trackers, as last read.',
    input: z.strictObject({ root }),
    callers: PANEL,
    effect: 'reads',
    output: returns<SourceSummary[]>(),
  },

  'sources.waiting': {
    summary: 'List what waits for a person in every repository’s plans and trackers.',
    input: z.strictObject({}),
    callers: PANEL,
    effect: 'reads',
    output: returns<SourceWaitRow[]>(),
  },

  'sources.open': {
    summary: 'Read one plan or tracker with its items, if it is still there.',
    input: z.strictObject({ root, path: z.string() }),
    callers: PANEL,
    effect: 'reads-logs',
    output: returns<{ source?: OpenedSource }>(),
  },

  'sources.dismiss': {
    summary: 'Keep a plan or an item out of the Inbox until it waits anew.',
    input: z.strictObject({ root, ref, mark: z.string() }),
    callers: PANEL,
    effect: 'writes',
    output: returns<{ ref: string }>(),
  },

  'sources.restore': {
    summary: 'Take back a dismissal.',
    input: z.strictObject({ root, ref }),
    callers: PANEL,
    effect: 'writes',
    output: returns<{ ref: string }>(),
  },
});
