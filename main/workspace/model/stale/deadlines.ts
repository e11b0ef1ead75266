// The panel marks its reviews with this too, so it may not use Node.
import { DAY_MS, HOUR_MS } from '../../../text/format';
import type { Moment, TaskRow } from '../types';

const SUNDAY = 0;
const SATURDAY = 6;

/** A time known only by its day counts from the day's end: a false alarm costs more than a late one. */
export const latestOf = ({ at, isExact }: Moment): number => at + (isExact ? 0 : DAY_MS);

/** When so many hours have passed since `start`, leaving out Saturdays and Sundays in local time. */
export function afterWeekdayHours(start: number, hours: number): number {
  let time = start;
  let left = hours * HOUR_MS;
  for (;;) {
    const date = new Date(time);
    const isWeekday = date.getDay() !== SATURDAY && date.getDay() !== SUNDAY;
    const midnight = date.setHours(24, 0, 0, 0);
    if (isWeekday) {
      if (time + left <= midnight) return time + left;
      left -= midnight - time;
    }
    time = midnight;
  }
}

/** When a review gets the mark that it has waited long. Never, for any other task. */
export function overdueAt({ state, since }: TaskRow, waitingHours: number): number {
  return state === 'review' && since ? latestOf(since) + waitingHours * HOUR_MS : Infinity;
}
