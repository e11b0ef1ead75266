import { fingerprint } from '../../fs/digest';
import { sourceKey } from '../../ledger/format/source-key';
import type { Source } from '../../sources/types';
import { shorten } from '../../text/text';
import type { SourceSummary, SourceWait } from '../model/source-list';

const TITLE_CHARACTERS = 200;

const titleOf = ({ title }: { title: string }) => shorten(title, TITLE_CHARACTERS);

function isFinished({ done, total, awaitsPerson, faults, items }: Source): boolean {
  const isWaiting = Boolean(awaitsPerson) || items.some((item) => item.awaitsPerson);
  return total > 0 && done === total && !isWaiting && faults.length === 0;
}

function waitsIn(source: Source): SourceWait[] {
  const { path, items } = source;
  const waits: SourceWait[] = items
    .filter((item) => item.awaitsPerson)
    .map((item) => ({ ref: sourceKey({ path, id: item.id }), item: item.id, title: titleOf(item), mark: '' }));
  if (!source.awaitsPerson) return waits;
  // A plan that has gained steps and is all ticked again waits anew, even if nothing saw it in between.
  const mark = fingerprint(JSON.stringify(items.map(({ id }) => id).sort()));
  return [{ ref: sourceKey({ path }), title: titleOf(source), mark }, ...waits];
}

export function summaryOf(source: Source): SourceSummary {
  const { tool, path, done, total, faults } = source;
  const facts = { isFinished: isFinished(source), fault: faults[0]?.reason, waits: waitsIn(source) };
  return { tool, path, title: titleOf(source), done, total, ...facts };
}

/** The refs that plainly do not wait. What is missing may be only half written, or on another branch. */
export function notWaitingIn({ path, items, awaitsPerson, done, total }: Source): string[] {
  const refs = items.filter((item) => !item.awaitsPerson).map(({ id }) => sourceKey({ path, id }));
  return !awaitsPerson && done < total ? [sourceKey({ path }), ...refs] : refs;
}
