import { splitLines, withoutLines } from '../../text/lines';
import { type Message, message, wordMessage } from '../../text/message';
import type { Draft } from '../draft';
import { paths, taskPath } from '../layout';
import { mendCheckpoint, mendLog } from '../mend-context';
import { mergedFile, mergedTwins } from '../task-conflicts';
import { release } from './state';

export interface Repair {
  /** From the root. */
  file: string;
  reason: Message;
  /** The reason in English, for scripts. */
  description: string;
  removed: string[];
  added: string[];
}

const REASONS = {
  [paths.index]: message('repair.view'),
  [paths.queue]: message('repair.view'),
  [paths.checkpoint]: message('repair.checkpoint'),
  [paths.log]: message('repair.log'),
};

function repairOf(file: string, reason: Message, before: string[] = [], after: string[] = []): Repair {
  const description = wordMessage(reason);
  return { file, reason, description, removed: withoutLines(before, after), added: withoutLines(after, before) };
}

/** Merges the task files whose sides only added notes, and returns the paths that it changed. */
function mergeTasks(draft: Draft): Set<string> {
  const merged = new Set<string>();
  function settle(path: string, lines: readonly string[]): void {
    draft.edit(path).replace(lines);
    merged.add(path);
  }
  for (const folder of ['tasks', 'archived'] as const) {
    for (const slug of draft.slugs(folder)) {
      const lines = mergedFile(draft, slug, folder);
      if (lines) settle(taskPath(slug, folder), lines);
    }
  }
  for (const slug of draft.slugs()) {
    const lines = mergedTwins(draft, slug);
    if (!lines) continue;
    settle(taskPath(slug, 'archived'), lines);
    draft.put(taskPath(slug), undefined);
    merged.add(taskPath(slug));
  }
  return merged;
}

/** Describes the very bytes that committing the draft writes. */
function describeChanges(draft: Draft, merged: ReadonlySet<string>): Repair[] {
  const { changes, append } = draft.finish();
  const texts = changes.map(({ path, before, after }) => ({
    path,
    before: before?.toString(),
    after: after?.toString(),
  }));
  if (append) texts.push({ path: append.path, before: '', after: append.text });
  function reasonFor(path: string): Message {
    if (!merged.has(path)) return REASONS[path] ?? message('repair.release');
    return message(draft.has(path) ? 'repair.merge' : 'repair.stay-closed');
  }
  return texts.map(({ path, before = '', after = '' }) =>
    repairOf(draft.shown(path), reasonFor(path), splitLines(before), splitLines(after)),
  );
}

/** Mends what the task files settle, and finishes the draft. Text that would otherwise be lost goes to the log. */
export function repairLedger(draft: Draft): Repair[] {
  mendLog(draft);
  const superseded = mendCheckpoint(draft);
  if (superseded) draft.record(superseded);
  const merged = mergeTasks(draft);
  const blocked = [...draft.heads().values()].filter((head) => head.state === 'blocked');
  const dependents = blocked.flatMap(({ slug }) => draft.task(slug) ?? []).filter((task) => task.dependsOn.length > 0);
  release(draft, dependents);
  draft.rebuildViews();
  const mended = draft.changes().length;
  if (mended > 0) draft.record({ kind: 'repaired', files: mended });
  return describeChanges(draft, merged);
}
