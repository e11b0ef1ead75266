import { expect, it } from 'vitest';
import { userWithLedger } from '../support/user';

it.each([
  ['agent', 'Came up with **refunds** in `pay()`.', 'Came up with refunds in pay().'],
  ['agent', '## Why\n\n- [One](https://example.com)\n- ~~Two~~\n\n```js\nx * y\n```', 'Why One Two x * y'],
  ['agent', '1. First\n2. Second', 'First Second'],
  ['agent', 'Keep snake_case, 2 * 3 and <b>\nas they are', 'Keep snake_case, 2 * 3 and <b> as they are'],
  ['agent', `**${'a'.repeat(400)}**`, expect.stringMatching(/^a+…$/)],
  ['panel', 'Typed as src/**/*.ts and **this**', 'Typed as src/**/*.ts and **this**'],
])('a row gives the words that its item shows (%s: %#)', async (caller, body, excerpt) => {
  const { run } = await userWithLedger();
  await run('parked.add', { kind: 'proposal', title: 'Drop v1', body }, { caller });

  expect((await run('inbox')).proposals).toMatchObject([{ excerpt }]);
});
