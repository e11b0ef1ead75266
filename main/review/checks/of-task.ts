import { lstatSync } from 'node:fs';
import { HOUR_MS } from '../../text/format';
import { unlessFailed } from '../../text/refusal';
import type { Check } from '../types';
import { type Entry, readEntries } from './log';

/** How long before a task is taken up a check may have run, to count as that task's. */
const LEAD_MS = HOUR_MS;

export interface CheckedTask {
  home: string;
  /** Of its ledger. */
  root: string;
  slug: string;
  /** The id of the session that holds it. */
  session: string | undefined;
  now: number;
}

type Work = Exclude<Entry, { kind: 'took-up' }>;
type Ran = Extract<Entry, { kind: 'ran' }>;

/**
 * What a session does with no task in `doing` belongs to the one that it takes up next. Until there is one, it belongs
 * to the task that the session still holds.
 */
function workOf(entries: Entry[], { slug, session, now }: CheckedTask): Work[] {
  let own: Work[] = [];
  const unassigned = new Map<string, Work[]>();
  let isHoldersLatest = false;
  const takeUnassigned = (id: string, since: number) => (unassigned.get(id) ?? []).filter(({ at }) => at >= since);
  for (const entry of entries) {
    if (entry.kind === 'took-up') {
      if (entry.slug === slug) {
        own = [...(entry.isNew ? [] : own), ...takeUnassigned(entry.session, entry.at - LEAD_MS)];
      }
      if (entry.session === session) isHoldersLatest = entry.slug === slug;
      unassigned.delete(entry.session);
    } else if (entry.tasks.includes(slug)) {
      own.push(entry);
    } else if (entry.tasks.length === 0) {
      unassigned.set(entry.session, [...(unassigned.get(entry.session) ?? []), entry]);
    }
  }
  const wasTakenUp = entries.some((entry) => entry.kind === 'took-up' && entry.slug === slug);
  // A task that goes straight to review is submitted before the hooks see that it was taken up.
  if (session && !wasTakenUp) own.push(...takeUnassigned(session, now - LEAD_MS));
  else if (session && isHoldersLatest) own.push(...takeUnassigned(session, 0));
  return own.sort((a, b) => a.at - b.at);
}

function outcomeOf({ exitCode }: Ran, { showsPass, showsFailure }: Ran['checks'][number]): Check['outcome'] {
  if (exitCode === undefined) return 'unknown';
  if (exitCode === 0) return showsPass ? 'passed' : 'unknown';
  return showsFailure ? 'failed' : 'unknown';
}

/** A run gives way to the same command, or to known outcomes of all its parts. A pipe cannot cover up a failure. */
function latestRuns(runs: (Check & { parts: string[] })[]): Check[] {
  const commands = new Set<string>();
  const settled = new Set<string>();
  const latest: Check[] = [];
  for (const { parts, ...check } of runs.toReversed()) {
    if (!commands.has(check.command) && !parts.every((part) => settled.has(part))) latest.unshift(check);
    commands.add(check.command);
    const settlesParts = check.outcome === 'passed' || (check.outcome === 'failed' && parts.length === 1);
    if (settlesParts) for (const part of parts) settled.add(part);
  }
  return latest;
}

const modifiedAt = (path: string) => Math.floor(unlessFailed(() => lstatSync(path).mtimeMs) ?? 0);

/**
 * The latest run of each check, the newest last. `changedFiles` are the absolute paths of the task's files. Their times
 * show the edits that no hook saw.
 */
export function checksOf(task: CheckedTask, changedFiles: string[] = []): Check[] {
  const work = workOf(readEntries(task.home, task.root, task.now), task);
  const runs = work.filter((entry) => entry.kind === 'ran').sort((a, b) => a.beganAt - b.beganAt);
  if (runs.length === 0) return [];
  const lastModified = changedFiles.reduce((latest, path) => Math.max(latest, modifiedAt(path)), 0);
  const lastEdit = work.findLast(({ kind }) => kind === 'edited')?.at ?? 0;
  const checks = runs.flatMap((run) =>
    run.checks.map((check) => ({
      command: check.command,
      name: check.name,
      kind: check.kind,
      outcome: outcomeOf(run, check),
      editedSince: check.editsAfterwards || lastEdit > run.beganAt || lastModified > run.at,
      at: run.beganAt,
      parts: check.parts,
    })),
  );
  return latestRuns(checks);
}
