import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { read, rewrite, write } from '../support/folders';
import { expect, test } from './support/app';

const FILE = '.workbuddy/memory/MEMORY.md';
const TEXT = '# Notes\r\n\r\n## Rules\r\n\r\n- Use cents\r\n- Tag first\r\n';

async function opened(owner) {
  const root = join(owner.folder, 'no-ledger');
  write(root, FILE, TEXT);
  write(root, '.workbuddy/memory/2020-01-01.md', '- Long ago\n');
  const page = await owner.launch([root]);
  await owner.button('Memory').click();
  await owner.row('Project memory').click();
  const type = async (text) => {
    await page.getByRole('textbox', { name: 'Markdown source' }).press('ControlOrMeta+End');
    await page.keyboard.insertText(text);
  };
  return { root, page, type, file: () => read(root, FILE) };
}

test('an entry, a section and the source are edited in the file’s own style, and restored', async ({ owner }) => {
  const { page, type, file } = await opened(owner);

  await owner.button('Edit: - Use cents').click();
  await type(' always');
  await owner.button('Save').click();
  await expect.poll(file).toBe(TEXT.replace('cents', 'cents always'));
  await owner.button('Undo').click();
  await expect.poll(file).toBe(TEXT);

  await expect(page.getByRole('article')).not.toContainText('always');
  await owner.button('Edit the section: Rules').click();
  await type('\n- Then deploy');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('article')).toContainText('Then deploy');
  await owner.button('Edit the source').click();
  await type('\n\nProse');
  await owner.button('Save').click();
  await expect.poll(file).toBe(`${TEXT}- Then deploy\r\n\r\nProse\r\n`);

  await owner.button('History').click();
  await page.getByRole('combobox').selectOption({ index: 1 });
  await expect(page.locator('.code.removed')).toContainText(['Then deploy', '', 'Prose']);
  await owner.button('Restore this version').click();
  await expect.poll(file).toBe(TEXT);
});

test('an outside change during an edit loses neither side', async ({ owner }) => {
  const { root, page, type, file } = await opened(owner);

  await owner.button('Edit: - Tag first').click();
  await type(', by hand');
  rewrite(root, FILE, (text) => text.replace('cents', 'pence'));
  await owner.button('Back').click();
  await owner.row('Project memory').click();
  await owner.button('Save').click();
  await expect.poll(file).toMatch(/Use pence\r\n- Tag first, by hand/);

  await expect(page.getByRole('article')).toContainText('by hand');
  await owner.button('Edit: - Use pence').click();
  await type(' and pounds');
  rewrite(root, FILE, (text) => text.replace('pence', 'yen'));
  await owner.button('Save').click();
  await expect(page.getByRole('group', { name: 'Yours' })).toContainText('- Use pence and pounds');
  await expect(page.getByRole('group', { name: 'Now in the file' })).toContainText('- Use yen');
  await owner.button('Keep both').click();
  await expect.poll(file).toMatch(/Use yen\r\n- Use pence and pounds\r\n- Tag first, by hand/);
});

test('a draft from 0.1.0 opens, and typing stores its base apart', async ({ owner }) => {
  const { root, page, type, file } = await opened(owner);
  const draft = { line: 5, endLine: 5, base: TEXT, revision: 'old', text: '- Use cents only' };
  const drafts = { [`memory edit\n${root}\nproject-memory`]: JSON.stringify(draft) };
  const reopen = async () => {
    await page.reload();
    await owner.button('Memory').click();
    await owner.row('Project memory').click();
  };
  await page.evaluate((stored) => localStorage.setItem('drafts', stored), JSON.stringify(drafts));
  await reopen();
  await type(', ever');
  const stored = await page.evaluate(() => localStorage.getItem('drafts'));
  expect([stored.includes('only, ever'), stored.includes('Tag first')]).toEqual([true, false]);

  await reopen();
  await owner.button('Save').click();
  await expect.poll(file).toBe(TEXT.replace('cents', 'cents only, ever'));
  expect(await page.evaluate(() => JSON.stringify({ ...localStorage }))).not.toContain('Tag first');
});

test('a file that cannot be read is marked in the list, and says why', async ({ owner }) => {
  const { root, page } = await opened(owner);
  await owner.button('Back').click();
  write(root, FILE, Buffer.from('- café', 'latin1'));
  await expect(owner.row('Project memory')).toContainText('Cannot be read');
  await owner.row('Project memory').click();
  await expect(page.getByText('is not valid UTF-8')).toBeVisible();

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox').fill('Long ago');
  await expect(page.getByRole('option')).toContainText(['Long ago', 'MEMORY.md is not valid UTF-8']);
});

test('memory is searched from the palette, and old notes are archived after a preview', async ({ owner }) => {
  const { root, page } = await opened(owner);
  await owner.choose('Control+k', 'Long ago');
  await expect(page.locator('.sought')).toHaveText('Long ago');

  await owner.button('Back').click();
  await owner.button('Archive old notes').click();
  await expect(page.getByRole('dialog')).toContainText('2020-01-01');
  await owner.button('Archive').click();
  await expect(owner.row('2020-01-01')).toHaveCount(0);
  expect(existsSync(join(root, '.workbuddy/memory/archive/2020-01-01.md'))).toBe(true);
});

test('deleting a memory section that an agent has added to asks first', async ({ owner }) => {
  const { root, run } = await owner.repo('api');
  const text = '# Memory\n\n## Money\n\n- Use cents\n\n## Releases\n\n- Tag first\n';
  write(root, FILE, text);
  const page = await owner.launch([root]);
  await owner.button('Memory').click();
  await owner.row('Project memory').click();
  await page
    .getByRole('button', { name: /section: Releases/i })
    .last()
    .click();
  await page.getByRole('textbox').press('ControlOrMeta+a');
  await page.keyboard.press('Delete');
  await run('memory.append', { target: 'project-memory', section: 'Releases', text: 'Never on Fridays' });
  await owner.button('Save').click();
  await expect(page.getByRole('group', { name: 'Now in the file' })).toContainText('Never on Fridays');
  await expect(page.getByRole('group', { name: 'Yours' })).toContainText('Deleted');
  await owner.button('Keep the file’s').click();
  await expect(owner.button('Save')).toHaveCount(0);
  expect(read(root, FILE)).toBe(`${text}- Never on Fridays\n`);
});
