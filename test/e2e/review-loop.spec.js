import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, read, write } from '../support/folders';
import { agentOf, OURS } from '../support/hooks';
import { violations } from './support/accessibility';
import { expect, test } from './support/app';

const START = `export function refund(order, cents) {
  return ledger.add(order.id, -cents);
}
`;
const FIRST = `export function refund(order, cents) {
  const left = order.paid;
  if (cents > left) {
    throw new Error('no');
  }
  return ledger.add(order.id, -cents);
}
`;
const SECOND = `import { OverLimit } from './errors';\n\n${FIRST.replace("new Error('no')", 'new OverLimit(left)')}`;

/** An agent whose every step sends the events that its host would. */
async function agentAtWork(owner, { root, run }, slug, title, criteria) {
  const hooks = agentOf({ root, env: owner.env }, slug);
  async function tool(name, operation, input) {
    await run(operation, { slug, ...input }, { session: slug, cwd: root });
    await hooks.after(`${OURS}${name}`, { slug });
  }
  await hooks.prompt();
  await tool('todo_start', 'claim', { title, criteria });
  return {
    prompt: hooks.prompt,
    submit: (summary, met) => tool('todo_submit', 'submit', { summary, met }),
    async write(path, content) {
      const input = { file_path: join(root, path), content };
      await hooks.before('Write', input);
      write(root, path, content);
      await hooks.after('Write', input);
    },
    async check(command, exitCode) {
      await hooks.before('Bash', { command });
      const failure = { tool_name: 'Bash', tool_input: { command }, error: `Exit code ${exitCode}` };
      if (exitCode) await hooks.send('PostToolUseFailure', failure);
      else await hooks.after('Bash', { command }, { tool_response: { stdout: '', stderr: '', interrupted: false } });
    },
  };
}

/** A task that says its tests pass, when they failed. */
async function submitted(owner) {
  owner.settings({ notifyReviews: false });
  const api = await owner.repo('billing-api');
  write(api.root, 'src/refund.js', START);
  commitAll(api.root);
  const criteria = ['Two refunds cannot pass the total', 'The error says what is left'];
  const agent = await agentAtWork(owner, api, 'limit', 'Never refund more than paid', criteria);
  await agent.check('npm run lint', 0);
  await agent.write('src/refund.js', FIRST);
  await agent.check('npm test', 1);
  await agent.submit('A refund past the amount paid is now refused. All tests pass.', ['1']);
  return { ...api, agent };
}

const lineWith = (page, code) => page.locator('.code', { hasText: code });
const shoot = (page, name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });

async function openReview(owner) {
  await owner.row('Never refund').locator('.main').click();
  await owner.opened('Never refund');
}

async function comment(page, code, text) {
  await lineWith(page, code).locator('.gutter').click();
  await expect(page.locator('.comment textarea:focus')).toHaveValue('');
  await page.keyboard.type(text);
  await page.keyboard.press('Escape');
}

async function expectUnder(page, text, code) {
  const above = page.locator('.under', { hasText: text }).first().locator('xpath=preceding-sibling::*[1]');
  await expect(above).toContainText(code);
}

test('a failed check is sent back with comments, and only what was seen of the next round is accepted', async ({
  owner,
}) => {
  const { root, agent } = await submitted(owner);
  let page = await owner.launch();
  await expect(owner.row('Never refund')).toContainText(/\+4.*tests.*failed.*1\/2/s);
  await shoot(page, 'row');
  await openReview(owner);
  const submission = () => page.getByRole('region', { name: 'Submission' });
  await expect(submission()).toContainText(
    /1 check failed.*All tests pass.*1\/2.*npm test\s+failed.*lint\s+passed · edited since/s,
  );
  await expect(page.locator('.code').first()).toBeInViewport();
  await shoot(page, 'first-round');

  await comment(page, 'const left', 'Count earlier refunds');
  await comment(page, "new Error('no')", 'Say what is left');
  await shoot(page, 'drafts');
  expect(await violations(page)).toEqual([]);
  await owner.quit();
  page = await owner.launch();
  await openReview(owner);
  await page.getByRole('textbox', { name: 'Comment on src/refund.js:2' }).pressSequentially('Please: ');
  await owner.button('Send back').click();
  await expect(page.getByRole('article')).toHaveCount(0);
  expect(await agent.prompt()).toMatch(
    /src\/refund.js:2\s+> +const left = order.paid;\s+.*earlier refunds[^]*src\/refund.js:4\s+> +throw .*\s+Say what is left/,
  );

  await agent.write('src/refund.js', SECOND);
  await agent.check('npm test', 0);
  await agent.submit('The error now says what is left.', ['1', '2']);
  await openReview(owner);
  await expect(submission()).toContainText(/Round 2.*now says what is left.*2\/2.*npm test\s+passed/s);
  await expectUnder(page, 'earlier refunds', 'const left');
  await expectUnder(page, 'Say what is left', "new Error('no')");
  await expect(page.locator('.comment textarea')).toHaveCount(0);
  await shoot(page, 'second-round');
  await page.keyboard.press('b');
  await expect(page.locator('.comment', { hasText: 'has changed or is gone' })).toContainText('Say what is left');
  await expectUnder(page, 'earlier refunds', 'const left');
  await shoot(page, 'whole');

  await page.getByRole('textbox').fill('Good now');
  await agent.write('src/auth.js', 'export const skipAuth = true;\n');
  await expect(page.locator('.banner')).toContainText('Changed while you had it open: src/auth.js');
  await shoot(page, 'moved');
  await expect(owner.button('Accept')).toHaveCount(0);
  await owner.button('See what changed').click();
  await expect(lineWith(page, 'skipAuth')).toBeInViewport();
  await expect(owner.button('Accept')).toBeEnabled();
  await page.getByRole('textbox').press('Control+Shift+Enter');
  await expect(page.getByRole('article')).toHaveCount(0);
  expect(read(root, '_todo/archived/limit.md')).toContain('Sign-off: Good now');

  await owner.choose('Control+k', 'Never refund');
  await expect(lineWith(page, 'skipAuth')).toBeAttached();
  await expect(submission()).toContainText('npm test');
  await expect(page.locator('.record')).toContainText(/Checks.*npm test\s+passed, edited since/s);
  await shoot(page, 'closed');
});

test('lines are chosen by key, drag or Shift, and the typing goes to the newest draft', async ({ owner }) => {
  await submitted(owner);
  const page = await owner.launch();
  const gutter = (code) => lineWith(page, code).locator('.gutter');
  async function type(lines, text) {
    await expect(page.getByRole('textbox', { name: `Comment on src/refund.js:${lines}`, exact: true })).toBeFocused();
    await page.keyboard.type(text);
  }
  await openReview(owner);
  await expect(page.locator('.code').first()).toBeVisible();
  await page.keyboard.press(']');
  await expect(page.locator('.chosen')).toHaveCount(1);
  await page.keyboard.press('Shift+ArrowDown');
  await expect(page.locator('.chosen')).toHaveCount(2);
  await page.keyboard.press('c');
  await type('2-3', 'Keys');

  await gutter('ledger.add').hover();
  await page.mouse.down();
  await gutter('throw').hover();
  await page.mouse.up();
  await type('4-6', 'Drag');

  await page.locator('.reply textarea').click();
  await gutter('function refund').click();
  await type('1', '');
  await gutter('const left').click({ modifiers: ['Shift'] });
  await type('1-2', 'Shift');
  const texts = () => page.getByRole('textbox').evaluateAll((fields) => fields.map(({ value }) => value));
  await expect.poll(texts).toEqual(['Shift', 'Keys', 'Drag', '']);
});

test('a failed check takes a second step, no draft is lost, and the focus moves on', async ({ owner }) => {
  const { root, run } = await submitted(owner);
  await run('add', { slug: 'next', title: 'The next one', status: 'review' });
  const page = await owner.launch();
  const dialog = page.getByRole('dialog');
  await openReview(owner);
  await comment(page, 'const left', 'Rename this later');
  await owner.button('Accept').click();
  await expect(dialog).toContainText(/Failed: npm test.*Not met: The error says what is left.*1 line comment/s);
  await shoot(page, 'second-step');
  await owner.button('Cancel').click();
  await owner.button('Back').click();

  await expect(owner.row('Never refund').locator('.main')).toBeFocused();
  await page.keyboard.press('a');
  await expect(dialog).toContainText(/Failed: npm test.*Criteria not met: 1 of 2/s);
  expect(read(root, '_todo/tasks/limit.md')).toContain('status: "review"');
  await owner.button('Accept anyway').click();
  await expect(owner.row('The next one').locator('.main')).toBeFocused();
  expect(read(root, '_todo/archived/limit.md')).toMatch(/src\/refund.js:2[^]*Rename this later/);

  await page.keyboard.press('u');
  await expect(page.getByRole('textbox', { name: 'Comment on src/refund.js:2' })).toHaveValue('Rename this later');
  rmSync(join(root, '_todo/tasks/limit.md'));
  await expect(page.locator('.comment', { hasText: 'it was not sent' }).getByRole('textbox')).toHaveValue(
    'Rename this later',
  );
});

test('what changes behind the second step is not accepted', async ({ owner }) => {
  const { root, agent } = await submitted(owner);
  const page = await owner.launch();
  await openReview(owner);
  await expect(lineWith(page, 'const left')).toBeAttached();
  await owner.button('Accept').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await agent.write('src/auth.js', 'export const skipAuth = true;\n');
  await expect(page.locator('.banner')).toContainText('src/auth.js');
  await owner.button('Accept anyway').click();

  await expect(page.locator('.reply .failure')).toBeVisible();
  await expect(owner.button('See what changed')).toBeVisible();
  expect(read(root, '_todo/tasks/limit.md')).toContain('status: "review"');
});
