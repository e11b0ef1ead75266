import { DAY_MS } from '../../text/format';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** `YYYY-MM-DD`, in UTC like every time in a ledger. */
export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** `YYYY-MM-DD HH:MM:SS`. */
export const stampOf = (time: number): string => new Date(time).toISOString().slice(0, 19).replace('T', ' ');

function realDay(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? dayOf(date.getTime()) : undefined;
}

function numbersIn(text: string, pattern: RegExp): [number, number, number] | undefined {
  const match = pattern.exec(text);
  return match ? [Number(match[1]), Number(match[2]), Number(match[3])] : undefined;
}

/** A date as people spell it, as `YYYY-MM-DD`. Undefined for no date, and for one like 01/02/2026 that could be two. */
export function parseDay(text: string | undefined): string | undefined {
  if (!text) return undefined;
  if (/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/.test(text)) return text;

  const yearFirst =
    numbersIn(text, /^(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)(?!\d)/) ??
    numbersIn(text, /^(\d{4})(\d\d)(\d\d)$/);
  if (yearFirst) return realDay(...yearFirst);

  const yearLast = numbersIn(text, /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)/);
  if (yearLast) {
    const [first, second, year] = yearLast;
    const readings = new Set([realDay(year, first, second), realDay(year, second, first)].filter(Boolean));
    return readings.size === 1 ? [...readings][0] : undefined;
  }

  const month = MONTHS.findIndex((name) => new RegExp(`\\b${name}`, 'i').test(text)) + 1;
  const day = /\b(\d\d?)(?:st|nd|rd|th)?\b/.exec(text)?.[1];
  const year = /\b\d{4}\b/.exec(text)?.[0];
  return month && day && year ? realDay(Number(year), month, Number(day)) : undefined;
}

/** Milliseconds for a date with a time of day. One with no zone is UTC. */
export function parseTime(text: string | undefined): number | undefined {
  const match = /^(.+?)[ T](\d\d?):(\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/.exec(text ?? '');
  const day = parseDay(match?.[1]);
  if (!match || !day) return undefined;
  const time = Date.parse(`${day}T${match[2]?.padStart(2, '0') ?? ''}:${match[3] ?? ''}${match[4] ?? 'Z'}`);
  return Number.isNaN(time) ? undefined : time;
}

export function daysSince(day: string | undefined, now: number): number {
  return day ? Math.max(0, Math.floor((now - Date.parse(day)) / DAY_MS)) : 0;
}
