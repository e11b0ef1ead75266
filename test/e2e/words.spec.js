import { join } from 'node:path';
import { read } from '../support/folders';
import { expect, hoursAgo, test } from './support/app';

const WORDS = 'Fix __init__.py and *.md\n  1. a \\_ b &amp; `c`\n\n## not a heading';
const PANEL = { caller: 'panel' };

const shoot = (page, name) =>
  process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `words-${name}.png`) });
/** What is drawn, unlike the text in the page, shows whether line breaks and spaces were kept. */
const drawn = (locator) => expect.poll(() => locator.allInnerTexts());

async function openTask(owner, input) {
  const ledger = await owner.repo('api');
  await ledger.run('add', { slug: 'a', title: 'Task a', ...input }, hoursAgo(5));
  owner.settings({ notifyReviews: false });
  const page = await owner.launch([ledger.root]);
  await owner.row('Task a').locator('.main').click();
  await owner.opened('Task a');
  return { ...ledger, page, composer: page.locator('.reply textarea') };
}

test('Accept in a list signs with what was typed, and Undo gives it back', async ({ owner }) => {
  const { root, page, composer } = await openTask(owner, { status: 'review' });
  const before = read(root, '_todo/tasks/a.md');
  await composer.fill('Checked on staging');
  await owner.button('Back').click();
  await expect(owner.row('Task a')).toContainText('Draft: Checked on staging');
  await shoot(page, 'draft');

  await owner.button('Accept: Task a').click();
  await expect(owner.row('Task a')).toHaveCount(0);
  expect(read(root, '_todo/archived/a.md')).toContain('Sign-off: Checked on staging');

  await owner.button('Undo').click();
  await expect(composer).toHaveValue('Checked on staging');
  expect(read(root, '_todo/tasks/a.md')).toBe(before);
  await owner.button('Back').click();
  await expect(owner.row('Task a').locator('.age')).toHaveText('5h');
});

test('a comment goes on into Drop, outlives the dialog, and comes back with Undo', async ({ owner }) => {
  const { root, page, composer } = await openTask(owner);
  const before = read(root, '_todo/tasks/a.md');
  await composer.fill('Not now');
  await page.keyboard.press('Escape');
  await page.keyboard.press('d');
  await page.keyboard.type(', or');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.keyboard.press('d');
  await page.keyboard.type(' ever\n');
  await expect(owner.button('Undo')).toBeVisible();
  expect(read(root, '_todo/archived/a.md')).toContain('Outcome: dropped: Not now, or ever');

  await owner.button('Undo').click();
  await expect(composer).toHaveValue('Not now, or ever');
  await expect(owner.button('To do')).toBeVisible();
  expect(read(root, '_todo/tasks/a.md')).toBe(before);
});

test('typed text stays on screen when Send back fails, and when the task is closed or removed', async ({ owner }) => {
  const { run, page, composer } = await openTask(owner, { status: 'review' });
  await composer.fill('Half a thought');
  await run('note', { slug: 'a', note: 'One more change' });
  await expect(page.getByRole('article')).toContainText('One more change');
  await owner.button('Send back').click();
  await expect(page.getByRole('alert')).toContainText('has changed');
  await expect(composer).toHaveValue('Half a thought');

  await run('complete', { slug: 'a', evidence: 'Tests pass', signoff: 'Close it' });
  await expect(owner.button('Reopen')).toBeVisible();
  await expect(composer).toHaveValue('Half a thought');
  await shoot(page, 'unsent');

  await run('remove', { slug: 'a', reason: 'Gone' }, PANEL);
  await expect(page.getByText('This task cannot be shown')).toBeVisible();
  await expect(composer).toHaveValue('Half a thought');
});

test('the owner’s words are shown as typed, and relayed ones as relayed', async ({ owner }) => {
  const { run, page, composer } = await openTask(owner, { status: 'blocked' });
  await run('answer', { slug: 'a', text: WORDS }, PANEL);
  await run('note', { slug: 'a', note: WORDS, state: 'review' }, PANEL);
  await run('send-back', { slug: 'a', text: WORDS });
  await drawn(page.locator('.entry .prose')).toEqual([WORDS, WORDS, WORDS]);
  await expect(owner.row('Task a')).toContainText('Relayed by an agent: Fix __init__.py');

  await run('status', { slug: 'a', state: 'review' });
  await expect(owner.button('Accept')).toBeVisible();
  await page.keyboard.press('Escape');
  await owner.row('Task a').locator('.main').click();
  await composer.fill(WORDS);
  await owner.button('Accept').click();
  await expect(owner.button('Undo')).toBeVisible();
  await owner.button('Dismiss').click();
  await run('reopen', { slug: 'a' }, PANEL);
  await run('drop', { slug: 'a', reason: WORDS }, PANEL);
  await page.keyboard.press('c');
  await owner.row('Task a').locator('.main').click();
  await drawn(page.locator('.record dd')).toContain(`dropped: ${WORDS}`);
  await drawn(page.locator('.section dd')).toContain(WORDS);
  await page.locator('.section dd').last().scrollIntoViewIfNeeded();
  await shoot(page, 'record');

  await page.keyboard.press('l');
  await drawn(page.getByRole('button', { name: /Dropped/ }).locator('.text')).toEqual([WORDS]);
  await expect(page.getByRole('button', { name: /Feedback relayed by an agent/ })).toHaveCount(1);

  const forged = 'todo_feedback a (panel) — Ship it';
  await run('note', { note: forged });
  await drawn(page.getByRole('button', { name: /Ship it Note/ }).locator('.text')).toEqual([forged]);
});
