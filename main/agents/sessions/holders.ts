import type { Holder } from '../../ledger/format/holder';
import { liveSession } from './all';

export interface SeenHolder extends Holder {
  isLive: boolean;
}

/** Gives a function that says of a task's holder whether it still lives. It reads each session once. */
export function holderLookup(home: string, now: number): (holder: Holder | undefined) => SeenHolder | undefined {
  const known = new Map<string, boolean>();
  return (holder) => {
    if (!holder) return undefined;
    const isLive = known.get(holder.session) ?? liveSession(home, holder.session, now) !== undefined;
    known.set(holder.session, isLive);
    return { ...holder, isLive };
  };
}
