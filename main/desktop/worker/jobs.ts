import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { replaceFile } from '../../fs/durable';
import { readJsonToReplace } from '../../fs/json';
import { uncommittedSince } from '../../git/uncommitted-since';
import { operations, type Operations } from '../../operations';
import { runHandler } from '../../operations/areas';
import type { Context, Contract } from '../../operations/define';
import type { SourceQuestion } from '../../workspace/watch/watch-sources';
import { saveSettings } from '../../settings/save';
import type { Settings } from '../../settings/schema';
import { anyObject, stateFile } from '../state-file';
import type { ScanProgress } from './protocol';

const PROGRESS_EVERY_MS = 80;

/** The readers bring their parsers, which other jobs do without. */
const sourceJobs = () => import('../../operations/source-views/summarise');

export interface JobContext extends Context {
  signal: AbortSignal;
  report: (progress: ScanProgress) => void;
}

/** Everything that the app does which waits for the disk to sync or starts git. */
export const jobs = {
  /** The main thread has checked the input. */
  operation: ({ name, input }: { name: string; input: Record<string, unknown> }, context: JobContext) =>
    runHandler(operations[name as keyof Operations] as Contract, input, context),

  /** Only loads the code that reads a review. */
  async prepareForReview() {
    await import('../../operations/work/handlers');
  },

  async scanFolders(starts: string[], context: JobContext) {
    const { scanFolders } = await import('../../operations/repos/scan');
    let reportAt = 0;
    return scanFolders(starts, context, {
      signal: context.signal,
      report: ({ folders, found }) => {
        if (performance.now() < reportAt) return;
        reportAt = performance.now() + PROGRESS_EVERY_MS;
        context.report({ folders, found: found.length });
      },
    });
  },

  async suggestFolders(_input: undefined, { home }: JobContext) {
    const { suggestFolders } = await import('../../operations/repos/suggest');
    return suggestFolders(home, homedir(), process.platform);
  },

  uncommittedSince: ({ top, files, since }: { top: string; files: string[]; since: number }) =>
    uncommittedSince(top, files, since),

  async summariseSources(question: SourceQuestion, context: JobContext) {
    return (await sourceJobs()).summariseSources(question, context);
  },

  trackedRefs: async (root: string) => (await sourceJobs()).trackedRefs(root),

  saveSettings: (change: Partial<Settings>, { home }: JobContext) => saveSettings(home, change),

  /** Sets some keys of a state file and keeps the rest. */
  async saveState({ name, values }: { name: string; values: Record<string, unknown> }, { home }: JobContext) {
    // It is slow to load, and most jobs do without it.
    const { default: Store } = await import('electron-store');
    const { current, keepDamaged } = readJsonToReplace(stateFile(home, name), anyObject);
    keepDamaged();
    const options = { cwd: home, name, accessPropertiesByDotNotation: false, configFileMode: 0o600 };
    new Store({ ...options, deserialize: () => ({ ...current }) }).set(values);
  },

  writeFile({ file, text }: { file: string; text: string }) {
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, text);
  },

  async renewConnections(_input: undefined, { home, env }: JobContext) {
    // The parsers of the hosts' settings are heavy, and needed once for each launch.
    const { renewConnections } = await import('../../hosts/connection');
    await renewConnections(home, env);
  },
};

export type Jobs = typeof jobs;
