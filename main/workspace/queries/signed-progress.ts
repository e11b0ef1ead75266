import { hostNameOf } from '../../hosts/list';
import { UNKNOWN_HOST } from '../../ledger/format/holder';
import type { ProgressEntry } from '../../ledger/format/progress';
import { type Authorship, entryKey } from '../../repos/authors';
import { type History, loggedTime } from '../model/history';

/** A Progress entry with its author and its time, as far as those are known. */
export interface SignedEntry extends ProgressEntry {
  by?: Authorship['by'];
  hostName?: string;
  at?: number;
}

export function signProgress(entries: ProgressEntry[], writes: Authorship[], history?: History): SignedEntry[] {
  const unclaimed = new Map<string, Authorship[]>();
  for (const write of writes) {
    for (const key of write.entries) unclaimed.set(key, [...(unclaimed.get(key) ?? []), write]);
  }
  function sign(entry: ProgressEntry): SignedEntry {
    const write = unclaimed.size > 0 ? unclaimed.get(entryKey(entry))?.pop() : undefined;
    if (write) {
      const { by, at, host = UNKNOWN_HOST } = write;
      return { ...entry, by, at, hostName: host === UNKNOWN_HOST ? undefined : (hostNameOf(host) ?? host) };
    }
    const at = loggedTime(entry, history);
    return at === undefined ? entry : { ...entry, at };
  }
  // The same words can be written twice in a day, and it is the oldest writes that are forgotten, so match from the end.
  return entries.toReversed().map(sign).reverse();
}
