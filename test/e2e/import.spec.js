import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { read, write } from '../support/folders';
import { expect, test } from './support/app';

test('a tracked task links to the line that it came from', async ({ owner }) => {
  const { root, run } = owner.ledger('shop');
  const path = 'openspec/changes/add-partial-refunds/tasks.md';
  write(root, path, '## 1. API\n\n- [x] 1.1 Design it\n- [ ] 1.2 Refund part of an order\n  - [ ] Cap the amount\n');
  const opened = join(owner.folder, 'opened');
  write(owner.folder, 'editor.cjs', `require('fs').writeFileSync(${JSON.stringify(opened)}, process.argv[2]);`);
  owner.settings({ editor: `"${process.execPath}" "${join(owner.folder, 'editor.cjs')}" {file}:{line}` });
  await run('repos.add', { path: root });
  const page = await owner.launch([root]);
  // The repository has no ledger until now.
  expect(await owner.call('source.track', { root, path, id: '1.2' })).toMatchObject({ ok: true });

  await owner.row('Refund part of an order').first().locator('.main').click();
  await owner.opened('Refund part of an order');
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/imported-task.png` });
  await owner.button(`From ${path} · 1.2`).click();
  await expect.poll(() => existsSync(opened) && read(owner.folder, 'opened')).toBe(`${join(root, path)}:4`);
});
