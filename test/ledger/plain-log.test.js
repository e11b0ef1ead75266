import { expect, it } from 'vitest';
import { write } from '../support/folders';
import { newLedger } from '../support/ledger';

it.each([-3, 0, 3])('finds a conflict in a large log, %i bytes from where two reads meet', async (offset) => {
  const { root, run } = await newLedger();
  const filler = 'x'.repeat(256 * 1024 + offset - 1);
  write(root, '_todo/context/log.md', `${filler}\n<<<<<<< HEAD\none\n=======\ntwo\n>>>>>>> other\n`);
  expect((await run('doctor')).problems).toMatchObject([{ kind: 'conflict', line: 2 }]);
});
