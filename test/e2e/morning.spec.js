import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, read, write } from '../support/folders';
import { ownCopyAt } from '../support/own-copy';
import { expect, hoursAgo, test } from './support/app';

/** Two repositories, one with a worktree: three reviews, oldest first, and a question. */
async function overnight(owner) {
  const api = await owner.repo('api');
  write(api.root, 'pay.ts', 'export const fee = 1;\n');
  commitAll(api.root);
  await api.run('add', {
    slug: 'fee',
    title: 'Raise the fee',
    status: 'doing',
    files: ['pay.ts'],
    criteria: ['It is 2'],
  });
  write(api.root, 'pay.ts', 'export const fee = 2;\n');
  await api.run('status', { slug: 'fee', state: 'review' }, hoursAgo(9));
  await api.run('add', { slug: 'announce', title: 'Announce the fee', depends_on: ['fee'] });
  commitAll(api.root, 'Double the fee');
  git(api.root, 'worktree', 'add', '-b', 'cache', join(owner.folder, 'api-cache'));
  const worktree = ownCopyAt(join(owner.folder, 'api-cache'));
  await worktree.run('add', { slug: 'cache', title: 'Cache the rates', status: 'review' }, hoursAgo(3));

  const web = await owner.repo('web');
  await web.run('add', { slug: 'logo', title: 'New logo', status: 'review' }, hoursAgo(6));
  await web.run('add', { slug: 'colour', title: 'Pick a colour', status: 'blocked', blocker: 'Blue or green?' });
  owner.settings({ notifyReviews: false });
  return { api, worktree, web };
}

const file =
  ({ root }, path) =>
  () =>
    existsSync(join(root, '_todo', path)) ? read(root, `_todo/${path}`) : 'no such file';

const hands = {
  mouse: (owner) => ({
    openFirst: () => owner.row('Raise the fee').locator('.main').click(),
    tick: () => owner.page.getByRole('checkbox', { name: 'It is 2' }).check(),
    write: (text) => owner.page.locator('textarea').last().fill(text),
    press: (name) => owner.button(name).click(),
    async menu(button, option) {
      await owner.button(button).click();
      await owner.page.getByRole('option', { name: option }).click();
    },
    submit: (name) => owner.page.getByRole('dialog').getByRole('button', { name }).click(),
    open: (label) => owner.row(label).locator('.main').click(),
  }),
  keyboard: ({ page: { keyboard }, page }) => {
    const keys = async (...names) => {
      for (const name of names) await keyboard.press(name);
    };
    const shortcuts = {
      Accept: ['Escape', 'a'],
      'Send back': ['Control+Enter'],
      'Answer and unblock': ['Control+Enter'],
      Undo: ['u'],
      'New task': ['n'],
    };
    return {
      openFirst: () => keys('ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter'),
      tick: () => keys(...Array(6).fill('Tab'), 'Space'),
      async write(text) {
        if (!(await page.locator('dialog').count())) await keys('i');
        await keys('ControlOrMeta+a');
        await keyboard.type(text);
      },
      press: (name) => keys(...shortcuts[name]),
      async menu(_button, option) {
        await keys('.');
        await keyboard.type(option);
        await keys('Enter');
      },
      submit: () => keys('Control+Enter'),
      async open(label) {
        await keys('Control+k');
        await keyboard.type(label);
        await expect(page.getByRole('option').first()).toContainText(label);
        await keys('Enter');
      },
    };
  },
};

for (const [name, handsOf] of Object.entries(hands)) {
  test(`an owner's morning, by ${name}`, async ({ owner }) => {
    const { api, worktree, web } = await overnight(owner);
    const page = await owner.launch();
    const by = handsOf(owner);
    await expect(page.locator('.row .label')).toHaveText([
      'Pick a colour',
      'Raise the fee',
      'New logo',
      'Cache the rates',
    ]);
    await expect(page.getByRole('button', { name: 'Inbox 3' })).toBeVisible();
    await expect(owner.button('Since you last looked')).toHaveText('Since you last looked');

    await by.openFirst();
    await owner.opened('Raise the fee');
    await expect(page.locator('.commit')).toContainText('Double the fee');
    await expect(page.locator('.code.added')).toContainText('export const fee = 2;');
    await expect(page.locator('.code.added .hljs-keyword').first()).toHaveText('export');
    await by.tick();
    await expect.poll(file(api, 'tasks/fee.md')).toContain('- [x] It is 2');
    await expect(page.getByRole('heading', { name: 'Acceptance criteria 1/1' })).toBeVisible();

    await by.write('Checked on staging');
    await by.press('Accept');
    await expect.poll(file(api, 'archived/fee.md')).toMatch(/signed_via: "panel"[^]*Sign-off: Checked on staging/);
    expect(file(api, 'tasks/announce.md')()).toContain('status: "todo"');

    await owner.opened('New logo');
    await by.write('Too small');
    await by.press('Send back');
    await expect
      .poll(file(web, 'tasks/logo.md'))
      .toMatch(/status: "doing"[^]*Sent back by the owner \(panel\): Too small/);
    expect((await web.run('snapshot')).snapshot).toMatch(/^Feedback recorded[^]*Too small/);

    await owner.opened('Cache the rates');
    await by.write('Fine');
    await by.press('Accept');
    await owner.opened('Pick a colour');
    expect(file(worktree, 'archived/cache.md')()).toContain('Sign-off: Fine');
    await by.press('Undo');
    await expect.poll(file(worktree, 'tasks/cache.md')).toContain('status: "review"');

    await owner.opened('Cache the rates');
    await expect(page.getByRole('textbox')).toHaveValue('Fine');
    await by.menu('Task actions', 'Drop');
    await by.write('Not worth it');
    await by.submit('Drop');
    await expect.poll(file(worktree, 'archived/cache.md')).toMatch(/\n- Outcome: dropped: Not worth it/);

    await owner.opened('Pick a colour');
    await by.write('Green');
    await by.press('Answer and unblock');
    await expect.poll(file(web, 'tasks/colour.md')).toMatch(/status: "todo"[^]*Answer from the owner \(panel\): Green/);
    await expect(page.locator('.list h2')).toHaveText([/Not delivered/]);
    await expect(owner.row('New logo')).toContainText('You: Too small');

    await by.press('New task');
    await by.write('修复登录');
    await by.submit('Add');
    await expect.poll(file(api, 'tasks/xiu-fu-deng-lu.md')).toContain('# 修复登录');
    await expect(page.getByRole('dialog')).toHaveCount(0);

    await by.menu('Repository actions', 'Closed');
    await expect(owner.row('Cache the rates')).toContainText('not committed');
    commitAll(worktree.root);
    await expect(owner.row('Cache the rates')).not.toContainText('not committed');
    await by.open('Raise the fee');
    await owner.opened('Raise the fee');
    await expect(page.locator('.record')).toContainText('in the panel');
    // Straight after the Enter that opened the task, another would count as a doubled key.
    await page.waitForTimeout(500);
    await page.getByRole('button', { name: 'Reopen' }).press('Enter');
    await expect.poll(file(api, 'tasks/announce.md')).toContain('status: "blocked"');
    expect((await api.run('doctor')).errors).toEqual([]);

    await page.keyboard.press('l');
    await expect(page.getByLabel('Checkout').locator('option')).toHaveCount(2);
  });
}

test('a task that changed is not accepted unseen, and a half-typed comment survives', async ({ owner }) => {
  const { web } = await overnight(owner);
  const page = await owner.launch();
  await owner.row('New logo').locator('.main').click();
  await owner.opened('New logo');
  await page.getByRole('textbox').fill('Half a thou');

  await web.run('note', { slug: 'logo', note: 'Swapped the font' });
  await expect(page.getByRole('article')).toContainText('Swapped the font');
  await owner.button('Accept').click();
  await expect(page.getByRole('alert')).toContainText('has changed since it was shown');
  expect(file(web, 'archived/logo.md')()).toBe('no such file');

  await page.keyboard.press('j');
  await owner.opened('Cache the rates');
  await expect(page.getByRole('textbox')).toHaveValue('');
  await page.keyboard.press('k');
  await owner.button('Hide the panel').click();
  await expect(page.getByRole('textbox')).toHaveValue('Half a thou');
});

test('a row is accepted in place, and a refusal shows in the row', async ({ owner }) => {
  const { api, web } = await overnight(owner);
  await web.run('status', { slug: 'logo', state: 'review' });
  await web.run('edit', { slug: 'logo', depends_on: ['colour'] });
  const page = await owner.launch();

  await owner.button('Accept: New logo').click();
  await expect(page.getByRole('alert')).toContainText('logo still waits for colour');
  await owner.button('Accept: Raise the fee').click();
  await owner.button('Accept anyway').click();
  await expect(owner.row('Raise the fee')).toHaveCount(0);
  expect(file(api, 'archived/fee.md')()).toContain('Outcome: completed');
});

test('state, label and notes change from the task, and Enter in an input method submits nothing', async ({ owner }) => {
  const { api } = await overnight(owner);
  const page = await owner.launch([api.root]);
  await page.keyboard.press('g');
  await page.locator('.node', { hasText: 'Announce the fee' }).click();
  await owner.opened('Announce the fee');

  await page.keyboard.press('r');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Input.imeSetComposition', { text: 'gonggao', selectionStart: 7, selectionEnd: 7 });
  await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await devtools.send('Input.insertText', { text: '公告' });
  await page.keyboard.press('Enter');
  await owner.opened('公告');
  expect(read(api.root, '_todo/context/log.md')).not.toContain('gonggao');

  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.keyboard.press('s');
  await page.getByRole('option', { name: 'Doing' }).click();
  await expect(owner.button('Doing')).toBeVisible();
  await page.getByRole('textbox').fill('Use the short version');
  await owner.button('Send').click();
  await expect.poll(file(api, 'tasks/announce.md')).toMatch(/status: "doing"[^]*Use the short version/);
});
