import { chmodSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, write } from '../support/folders';
import { agentOf, OURS } from '../support/hooks';
import { violations } from './support/accessibility';
import { expect, test } from './support/app';

const LONG = Array.from(
  { length: 200 },
  (_, index) => `export const rate${index + 1} = round(${index + 1}, 'up');\n`,
).join('');
const EDITED = LONG.replace("(10, 'up')", "(10, 'down')").replace("(150, 'up')", "(150, 'up'); // \u202eyalp");
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

async function openReview(owner) {
  const { root, run } = await owner.repo('shop');
  write(root, 'a/rates.ts', LONG);
  write(root, 'deploy.sh', 'echo deploy\n');
  write(root, 'old-name.md', '# Notes\n\nKept as they were.\n');
  commitAll(root, 'Start');
  await run('add', { slug: 'rates', title: 'Round rates down', status: 'doing' });
  write(root, 'a/rates.ts', EDITED);
  write(root, 'b/long.ts', `export const key = '${'0123456789'.repeat(60)}END';\n`);
  write(root, 'logo.png', Buffer.from(PIXEL, 'base64'));
  write(root, 'package-lock.json', '{ "lockfileVersion": 3 }\n');
  chmodSync(join(root, 'deploy.sh'), 0o755);
  renameSync(join(root, 'old-name.md'), join(root, 'new-name.md'));
  await run('note', { slug: 'rates', note: 'Done', state: 'review' });
  return { root, run, page: await openTask(owner) };
}

async function openTask(owner) {
  const page = await owner.launch();
  await owner.row('Round rates down').locator('.main').click();
  await expect(page.getByRole('heading', { name: /^Changes/ })).toBeInViewport();
  return page;
}

const fileIn = (page, path) => page.locator(`[data-path="${path}"]`);

async function shoot(page, name) {
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `diff-${name}.png`) });
}

test('the keys walk through every kind of change, and nothing in a line is hidden', async ({ owner }) => {
  const { page } = await openReview(owner);
  await shoot(page, 'opened');
  const cursor = page.locator('.changes .cursor');

  await page.keyboard.press(']');
  await expect(cursor).toContainText("round(10, 'up')");
  await expect(page.locator('.code.added .word').first()).toHaveText('down');
  await expect(cursor.locator('.hljs-keyword').first()).toHaveText('export');
  await page.keyboard.press(']');
  await expect(cursor).toContainText('rate150');
  await expect(page.locator('.code .invisible')).toHaveText('U+202E');
  await page.keyboard.press('[');
  await expect(cursor).toContainText('rate10 ');
  await expect(cursor).toBeInViewport();
  await shoot(page, 'hunk');
  expect(await violations(page)).toEqual([]);

  await owner.button('133 unchanged lines').click();
  await expect(owner.button('93 unchanged lines')).toBeAttached();

  await owner.choose('t', 'long.ts');
  const long = fileIn(page, 'b/long.ts').locator('.text');
  await expect(long).toContainText('END');
  expect(await long.evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);
  await owner.choose('t', 'logo.png');
  await expect(page.getByRole('img', { name: 'After: logo.png' })).toHaveJSProperty('naturalWidth', 1);
  await expect(fileIn(page, 'new-name.md')).toContainText('Renamed from old-name.md');
  if (process.platform !== 'win32') await expect(fileIn(page, 'deploy.sh')).toContainText('ordinary file → executable');
  await shoot(page, 'kinds');
  const lock = fileIn(page, 'package-lock.json');
  await expect(lock.getByRole('button', { expanded: false })).toContainText('generated');
  await page.keyboard.press('z');
  await expect(lock).toContainText('lockfileVersion');
});

test('the whole file keeps the cursor in view, and a minified line opens on its change', async ({ owner }) => {
  const { root, run } = await owner.repo('shop');
  const minified = LONG.replaceAll('\n', '');
  write(root, 'a.ts', LONG);
  write(root, 'b.ts', minified);
  commitAll(root, 'Start');
  await run('add', { slug: 'rates', title: 'Round rates down', status: 'doing' });
  write(root, 'a.ts', LONG.replace("(150, 'up')", "(150, 'down')"));
  write(root, 'b.ts', minified.replace("(150, 'up')", "(150, 'down')"));
  await run('note', { slug: 'rates', note: 'Done', state: 'review' });
  const page = await openTask(owner);
  await page.keyboard.press(']');
  await page.keyboard.press('+');
  await expect(fileIn(page, 'a.ts').locator('.gap')).toHaveCount(0);
  await expect(page.locator('.code.cursor', { hasText: 'rate150' })).toBeInViewport();

  await page.keyboard.press(']');
  const added = fileIn(page, 'b.ts').locator('.code.added');
  await expect(added.locator('.word')).toHaveText('down');
  await expect(added).not.toContainText('rate100');
  await added.getByRole('button', { name: 'more characters' }).first().click();
  await expect(added.locator('.text')).toHaveText(minified.replace("(150, 'up')", "(150, 'down')"));
});

test('a viewed mark outlives the app, and lapses when its file changes', async ({ owner }) => {
  const { root, page: first } = await openReview(owner);
  await first.keyboard.press('v');
  await expect(first.locator('.changes .cursor')).toContainText('long.ts');
  await first.keyboard.press('v');
  await expect(first.getByRole('heading', { name: /^Changes/ })).toContainText('2 of');
  await owner.quit();
  write(root, 'b/long.ts', 'export const key = undefined;\n');

  const page = await openTask(owner);
  await page.keyboard.press('}');
  await expect(page.getByRole('checkbox', { name: 'Viewed: a/rates.ts' })).toBeChecked();
  await expect(fileIn(page, 'a/rates.ts').locator('.code')).toHaveCount(0);
  await expect(page.getByRole('checkbox', { name: 'Viewed: b/long.ts' })).not.toBeChecked();
  await expect(fileIn(page, 'b/long.ts')).toContainText('key = undefined');
});

test('one key grows the window, and its own size comes back however the review ends', async ({ owner }) => {
  const { page } = await openReview(owner);
  const size = () => owner.page.evaluate(() => [innerWidth, innerHeight]);
  await owner.resize(400, 500);
  async function grow() {
    await page.keyboard.press('f');
    await expect(page.getByRole('navigation', { name: 'Changed files' })).toBeVisible();
  }

  await grow();
  await expect(page.locator('.sides', { hasText: 'rate10 ' }).locator('.code')).toContainText(["'up'", "'down'"]);
  await shoot(page, 'grown');
  await page.keyboard.press('f');
  await expect.poll(size).toEqual([400, 500]);

  await grow();
  await page.keyboard.press('Escape');
  await expect.poll(size).toEqual([400, 500]);

  await owner.row('Round rates down').locator('.main').click();
  await expect(page.getByRole('heading', { name: /^Changes/ })).toBeVisible();
  await grow();
  await owner.quit();
  await owner.launch();
  await expect.poll(size).toEqual([400, 500]);
});

test('another task’s work is set apart, and a returned task opens on what is new', async ({ owner }) => {
  const { root, run } = await owner.repo('shop');
  write(root, 'rates.ts', LONG);
  commitAll(root, 'Start');
  async function start(slug, title) {
    const agent = agentOf({ root, env: owner.env }, slug);
    await agent.prompt();
    await run('claim', { slug, title }, { session: slug, cwd: root });
    await agent.after(`${OURS}todo_start`, { slug });
    return async (path, content) => {
      const input = { file_path: join(root, path), content };
      await agent.before('Write', input);
      write(root, path, content);
      await agent.after('Write', input);
    };
  }
  const submit = () => run('submit', { slug: 'rates', summary: 'Done' }, { session: 'rates', cwd: root });
  const writeOwn = await start('rates', 'Round rates down');
  const writeOther = await start('tax', 'Add tax');
  const own = LONG.replace("(2, 'up')", "(2, 'down')");
  const both = own.replace("(5, 'up')", "(5, 'taxed')");
  await writeOwn('rates.ts', own);
  await writeOther('rates.ts', both);
  await writeOther('tax.ts', 'export const tax = 20;\n');
  write(root, 'by-hand.ts', 'export const skipAuth = true;\n');
  await submit();
  await owner.launch();
  expect(await owner.call('send-back', { root, slug: 'rates', text: 'One more' })).toMatchObject({ ok: true });
  await owner.quit();
  await writeOwn('rates.ts', both.replace("(9, 'up')", "(9, 'even')"));
  await submit();
  owner.settings({ theme: 'dark' });
  const page = await openTask(owner);
  await page.keyboard.press(']');
  await expect(page.locator('.code.added')).toHaveText([/'even'/]);

  await page.keyboard.press('b');
  await page.keyboard.press('f');
  await expect(page.locator('.code.added:not(.dimmed)')).toHaveText([/'down'/, /'even'/, /skipAuth/]);
  await expect(page.locator('.code.added.dimmed')).toHaveText([/'taxed'/]);
  await expect(page.locator('.stranger')).toHaveText('By another task: Add tax');
  await expect(page.locator('.changes h4')).toHaveText(['Changed by a command or by hand', 'Another task: Add tax']);
  await expect(fileIn(page, 'tax.ts').getByRole('button', { expanded: false })).toBeVisible();
  expect(await violations(page)).toEqual([]);
  await shoot(page, 'shared');

  await page.keyboard.press('f');
  await owner.call('settings.update', { language: 'zh' });
  await owner.resize(240, 180);
  await page.keyboard.press(']');
  await expect(page.locator('.changes .cursor')).toBeInViewport();
  expect(await page.getByRole('article').evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);
  await shoot(page, 'smallest');
});
