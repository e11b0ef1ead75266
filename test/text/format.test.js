import { expect, it } from 'vitest';
import { ageOf, count, formatAge, formatAgo, HOUR_MS, listOf, MINUTE_MS, plainAgo } from '../../main/text/format';

it('counts in English', () => {
  expect([0, 1, 2].map((number) => count(number, 'file'))).toEqual(['0 files', '1 file', '2 files']);
  expect(count(2, 'entry', 'entries')).toBe('2 entries');
});

it('lists in both languages', () => {
  expect(listOf([])).toBe('');
  expect(listOf(['a'])).toBe('a');
  expect(listOf(['a', 'b', 'c'])).toBe('a, b and c');
  expect(listOf(['a', 'b'], 'en', 'or')).toBe('a or b');
  expect(listOf(['甲', '乙', '丙'], 'zh')).toBe('甲、乙和丙');
});

it.each([
  [0.6 * MINUTE_MS, '1m', '1分钟'],
  [59.4 * MINUTE_MS, '59m', '59分钟'],
  [59.6 * MINUTE_MS, '1h', '1小时'],
  [1.5 * HOUR_MS, '2h', '2小时'],
  [47 * HOUR_MS, '47h', '47小时'],
  [48 * HOUR_MS, '2d', '2天'],
  [60 * HOUR_MS, '3d', '3天'],
])('gives %d ms the same age everywhere', (elapsed, english, chinese) => {
  const age = ageOf(elapsed);
  expect(plainAgo(0, elapsed)).toBe(`${english} ago`);
  expect([formatAge(age, 'en'), formatAgo(age, 'en')]).toEqual([english, `${english} ago`]);
  expect([formatAge(age, 'zh'), formatAgo(age, 'zh')]).toEqual([chinese, `${chinese}前`]);
});

it('gives no age for a time that is missing or still to come', () => {
  expect([undefined, HOUR_MS, 1000].map((time) => plainAgo(time, 0))).toEqual(['unknown', 'unknown', 'just now']);
});
