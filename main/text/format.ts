// The panel imports this too, so it may not use Node.
import type { Language } from './language';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const formatters = new Map<string, unknown>();

/** A process's first list, number or time formatter takes about 8 ms to make, so each is made on first use and kept. */
function formatter<T>(key: string, make: () => T): T {
  if (!formatters.has(key)) formatters.set(key, make());
  return formatters.get(key) as T;
}

/** "1 file", "2 files". English only, since Chinese nouns have no plural. */
export function count(number: number, noun: string, plural = `${noun}s`): string {
  const rules = formatter('plural', () => new Intl.PluralRules('en'));
  return `${number} ${rules.select(number) === 'one' ? noun : plural}`;
}

/** "a, b and c", or "a, b or c". */
export function listOf(items: readonly string[], language: Language = 'en', joiner: 'and' | 'or' = 'and'): string {
  if (items.length < 2) return items.join('');
  // British English, like the rest of the product's, has no comma before the last item.
  const locale = language === 'en' ? 'en-GB' : language;
  const type = joiner === 'and' ? 'conjunction' : 'disjunction';
  return formatter(`list ${locale} ${type}`, () => new Intl.ListFormat(locale, { type })).format(items);
}

export interface Age {
  amount: number;
  unit: 'minute' | 'hour' | 'day';
}

/** The one rule for ages: to the nearest minute under an hour, the nearest hour under two days, then the nearest day. */
export function ageOf(elapsedMs: number): Age {
  const minutes = Math.round(elapsedMs / MINUTE_MS);
  if (minutes < 60) return { amount: minutes, unit: 'minute' };
  if (minutes < 48 * 60) return { amount: Math.round(minutes / 60), unit: 'hour' };
  return { amount: Math.round(minutes / (24 * 60)), unit: 'day' };
}

/** "5m" when narrow, and "5 minutes" when long. */
export function formatAge({ amount, unit }: Age, language: Language, width: 'narrow' | 'long' = 'narrow'): string {
  const options = { style: 'unit', unit, unitDisplay: width, useGrouping: false } as const;
  return formatter(`age ${language} ${unit} ${width}`, () => new Intl.NumberFormat(language, options)).format(amount);
}

/** "Tue 3:30 PM", for a time in the coming week. */
export function formatUpcoming(time: number, language: Language): string {
  const options = { weekday: 'short', hour: 'numeric', minute: '2-digit' } as const;
  return formatter(`upcoming ${language}`, () => new Intl.DateTimeFormat(language, options)).format(time);
}

/** "5m ago". */
export function formatAgo({ amount, unit }: Age, language: Language): string {
  const times = formatter(`ago ${language}`, () => new Intl.RelativeTimeFormat(language, { style: 'narrow' }));
  return times.format(-amount, unit);
}

/**
 * "5m ago" for commands and hooks. Programs read this form, so it must not vary with the runtime's locale data, and
 * every prompt would otherwise pay for a formatter.
 */
export function plainAgo(time: number | undefined, now: number): string {
  if (time === undefined) return 'unknown';
  const { amount, unit } = ageOf(now - time);
  if (amount < 0) return 'unknown';
  return amount === 0 ? 'just now' : `${amount}${unit.charAt(0)} ago`;
}
