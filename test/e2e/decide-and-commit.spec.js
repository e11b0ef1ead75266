import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, read, rewrite, write } from '../support/folders';
import { expect, test } from './support/app';

const shoot = (page, name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });

test('a real conflict shows both sides, and opens the file at its line', async ({ owner }) => {
  test.skip(process.platform === 'win32', 'The editor is a shell script.');
  const { root, run } = await owner.repo('api');
  await run('add', { slug: 'refund', title: 'Refunds' });
  commitAll(root);
  git(root, 'checkout', '-b', 'side');
  await run('edit', { slug: 'refund', goal: 'Refund <b>half</b> of what was paid' });
  commitAll(root);
  git(root, 'checkout', 'main');
  await run('edit', { slug: 'refund', goal: 'Refund all that was paid, less the fee of the payment provider' });
  commitAll(root);
  expect(() => git(root, 'merge', 'side')).toThrow();
  const file = '_todo/tasks/refund.md';
  const line = read(root, file).split('\n').indexOf('<<<<<<< HEAD') + 1;
  write(owner.folder, 'editor', `#!/bin/sh\necho "$@" > ${owner.folder}/opened\n`);
  chmodSync(join(owner.folder, 'editor'), 0o755);
  owner.settings({ editor: `${owner.folder}/editor {file}:{line}` });
  const page = await owner.launch([root]);

  await owner.button('Repair…').click();
  await expect(page.getByRole('figure')).toHaveText([
    /Already in the checkout \(HEAD\)\s*Refund all/,
    /Coming in \(side\)\s*Refund <b>half<\/b>/,
  ]);
  await expect(page.getByRole('dialog')).not.toContainText('has git conflict markers');
  await shoot(page, 'conflict');
  await owner.button('Open').click();
  const opened = () => existsSync(join(owner.folder, 'opened')) && read(owner.folder, 'opened');
  await expect.poll(opened).toBe(`${join(root, file)}:${line}\n`);

  rewrite(root, file, (text) => text.replace(/<{7}[^]*={7}\n|>{7}.*\n/g, ''));
  await expect(page.getByRole('dialog')).toContainText('The ledger has no problems.');
});

test('the ledger is committed from the closed tasks, and from the palette', async ({ owner }) => {
  const { root, run } = await owner.repo('api');
  await run('add', { slug: 'refund', title: 'Refunds' });
  commitAll(root);
  await run('complete', { slug: 'refund', evidence: 'Tests pass', signoff: 'Good' }, { caller: 'panel' });
  write(owner.folder, '.gitconfig', '[user]\nname = Owner\nemail = owner@example.com\n');
  const page = await owner.launch([root]);

  await owner.choose('ControlOrMeta+k', 'Closed');
  await expect(page.locator('.banner')).toContainText('1 sign-off not committed in main');
  await shoot(page, 'uncommitted');
  await owner.button('Commit…').click();
  await expect(page.getByRole('textbox', { name: 'Commit the ledger' })).toHaveValue('Update the ledger');
  await shoot(page, 'commit');
  await owner.button('Commit').click();
  await expect(page.getByText('Committed 5 ledger files on main')).toBeVisible();
  await expect(page.locator('.banner')).toHaveCount(0);
  expect(git(root, 'log', '-1', '--format=%an: %s')).toBe('Owner: Update the ledger');

  await owner.choose('ControlOrMeta+k', 'Commit the ledger');
  await owner.button('Commit').click();
  await expect(page.getByText(/^Nothing to commit/)).toBeVisible();
});
