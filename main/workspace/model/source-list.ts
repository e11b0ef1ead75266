import type { SourceFile } from '../../sources/types';
import type { Message } from '../../text/message';

/** A plan, or one item, that waits for a person. */
export interface SourceWait {
  /** As a tracked task's `source` names it. */
  ref: string;
  /** An item's id. The whole plan has none. */
  item?: string;
  title: string;
  /** Differs when a plan waits with other steps, which ends a dismissal. */
  mark: string;
}

/** What a list needs of a source. Its items are read only when it is opened. */
export interface SourceSummary extends SourceFile {
  title: string;
  done: number;
  total: number;
  isFinished: boolean;
  fault?: Message;
  waits: SourceWait[];
}

/** One repository's sources, as last read. */
export interface SourceList {
  sources: SourceSummary[];
  /** The refs that the ledger's tasks track. It is read only while something waits. */
  tracked: string[];
}

export const NO_SOURCES: SourceList = { sources: [], tracked: [] };

export const hasWaits = (sources: SourceSummary[]): boolean => sources.some(({ waits }) => waits.length > 0);
