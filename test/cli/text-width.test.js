import { expect, it } from 'vitest';
import { widthOf } from '../../main/cli/text-width';

it.each([
  ['refund', 6],
  ['退款 API', 8],
  ['cafe\u0301', 4],
  ['a\u200Bb', 2],
  ['👩\u200D💻', 2],
  ['👍🏽', 2],
  ['🇨🇳', 2],
  ['❤\uFE0F', 2],
  ['\u1112\u1161\u11AB', 2],
])('%j takes %i columns', (text, columns) => {
  expect(widthOf(text)).toBe(columns);
});
