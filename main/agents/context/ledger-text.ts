import { readyLines } from '../../ledger/ready';
import { countsLine, fitSnapshot, problemLine, whereIsTheRest } from '../../ledger/snapshot';
import { byteLength, oneLine, shorten } from '../../text/text';
import type { LedgerView } from './ledger-view';
import { type Brief, briefLines } from './task-brief';

const LEAST_PART_BYTES = 80;

export interface Wanted {
  /** The session's own tasks, and the tasks that it could take up. */
  own: boolean;
  others: boolean;
  warning: string | undefined;
}

function titled(title: string, briefs: Brief[], partBytes: number): string[] {
  return briefs.length > 0 ? [title, ...briefs.flatMap((brief) => briefLines(brief, partBytes))] : [];
}

function ownLines({ own, briefs, submitted }: LedgerView, partBytes: number): string[] {
  const leftOut = own.length - submitted.length - briefs.length;
  return [
    ...titled(briefs.length > 1 ? 'Your tasks:' : 'Your task:', briefs, partBytes),
    briefs.length === 0 && 'You have no task in progress.',
    leftOut > 0 && `- and ${leftOut} more`,
    submitted.length > 0 && `Yours, awaiting the owner's review: ${shorten(submitted.join(', '), 300)}`,
  ].filter((line) => line !== false);
}

function othersLines(view: LedgerView, partBytes: number): string[] {
  return [
    ...(view.looseCheckpoint ? briefLines(view.looseCheckpoint, partBytes) : []),
    ...titled('In progress, with no live session known to be on it:', view.unattended, partBytes),
    ...readyLines(view),
    countsLine(view),
  ];
}

/** Within both limits. Long parts of a brief give way first, so that the next step and the ready tasks are still there. */
export function ledgerText(view: LedgerView, wanted: Wanted, characters: number, bytes: number): string {
  const worded = (partBytes: number) =>
    [
      `Root: ${oneLine(view.root)}`,
      wanted.warning,
      problemLine(view.problem),
      ...(wanted.own ? ownLines(view, partBytes) : []),
      ...(wanted.others ? othersLines(view, partBytes) : []),
      whereIsTheRest(view.name),
    ]
      .filter(Boolean)
      .join('\n');
  let partBytes = bytes;
  let text = worded(partBytes);
  while ((text.length > characters || byteLength(text) > bytes) && partBytes > LEAST_PART_BYTES) {
    partBytes = Math.floor(partBytes * 0.8);
    text = worded(partBytes);
  }
  return fitSnapshot(text, characters, bytes);
}
