import { expect, it } from 'vitest';
import { jsonWithoutMessages, message } from '../../main/text/message';
import { write } from '../support/folders';
import { waitingPair } from '../support/ledger';
import { ledgerbar } from '../support/processes';

it.each([
  [['doctor'], '"message": "has no front matter'],
  [['show', 'p'], 'has no front matter'],
  [['inbox'], '"broken"'],
  [['search', 'p'], '"unreadable"'],
  [['connect', 'claude'], '"description": "Create"'],
])('keeps the panel’s messages out of the JSON of %j', async (args, english) => {
  const { root } = await waitingPair();
  write(root, '_todo/tasks/p.md', 'Only a note\n');
  const { stdout } = await ledgerbar(root, ...args, '--json');

  expect(stdout).toContain(english);
  expect(stdout).not.toMatch(/"reasons"|"id": "\w+\.[\w-]+"/);
});

it('keeps a reason that is plain text', () => {
  const result = { stale: [{ reason: 'unexpected' }], broken: [{ reason: message('input.required') }] };

  expect(JSON.parse(jsonWithoutMessages(result))).toEqual({ stale: [{ reason: 'unexpected' }], broken: [{}] });
});
