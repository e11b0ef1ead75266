import { splitLines } from '../../text/lines';
import { type Message, message, wordMessage } from '../../text/message';
import { unlessRefused } from '../../text/refusal';
import type { Draft } from '../draft';
import { parseCheckpoint } from '../format/checkpoint';
import { conflictLine, conflictSides, markerLines } from '../format/conflicts';
import { paths } from '../layout';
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

export function repairOf(file: string, reason: Message, before: string[] = [], after: string[] = []): Repair {
  const description = wordMessage(reason);
  return { file, reason, description, removed: without(before, after), added: without(after, before) };
}

function without(lines: readonly string[], others: readonly string[]): string[] {
  const spare = new Map<string, number>();
  for (const line of others) spare.set(line, (spare.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const left = spare.get(line) ?? 0;
    spare.set(line, left - 1);
    return left <= 0 && line.trim() !== '';
  });
}

/** A file that cannot be read is left alone. */
function hasConflict(draft: Draft, path: string): boolean {
  const lines = unlessRefused(() => (draft.bytes(path)?.includes('<<<<<<<') ? draft.lines(path) : undefined));
  return conflictLine(lines ?? []) !== undefined;
}

function keepBothSidesOfLog(draft: Draft): void {
  const file = draft.edit(paths.log);
  file.rearrange(markerLines(file.all), new Map());
}

function keepNewerCheckpoint(draft: Draft): void {
  const file = draft.edit(paths.checkpoint);
  const [ours, theirs] = conflictSides(file.all);
  const isOursNewer = (parseCheckpoint(ours).at ?? 0) >= (parseCheckpoint(theirs).at ?? 0);
  file.splice(0, file.all.length, isOursNewer ? ours : theirs);
  draft.record({ kind: 'superseded', text: (isOursNewer ? theirs : ours).join('\n').trim() });
}

/** Describes the very bytes that committing the draft writes. */
function describeChanges(draft: Draft): Repair[] {
  const { changes, append } = draft.finish();
  const texts = changes.map(({ path, before, after }) => ({
    path,
    before: before?.toString(),
    after: after?.toString(),
  }));
  if (append) texts.push({ path: append.path, before: '', after: append.text });
  return texts.map(({ path, before = '', after = '' }) =>
    repairOf(draft.shown(path), REASONS[path] ?? message('repair.release'), splitLines(before), splitLines(after)),
  );
}

/** Mends what the task files settle, and finishes the draft. Text that would otherwise be lost goes to the log. */
export function repairLedger(draft: Draft): Repair[] {
  if (hasConflict(draft, paths.log)) keepBothSidesOfLog(draft);
  if (hasConflict(draft, paths.checkpoint)) keepNewerCheckpoint(draft);
  const blocked = [...draft.heads().values()].filter((head) => head.state === 'blocked');
  const dependents = blocked.flatMap(({ slug }) => draft.task(slug) ?? []).filter((task) => task.dependsOn.length > 0);
  release(draft, dependents);
  draft.rebuildViews();
  const mended = draft.changes().length;
  if (mended > 0) draft.record({ kind: 'repaired', files: mended });
  return describeChanges(draft);
}
