import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { strings } from '../../renderer/strings';
import { commitAll, rewrite, write } from '../support/folders';
import { expect, hoursAgo, test } from './support/app';

// Everything that the owner and the agents write here is Chinese, so any English on screen is Ledgerbar's own.

const t = strings.zh;
const OWNER = { caller: 'panel' };
const NOT_UTF8 = Buffer.from('- café', 'latin1');

const NAMES =
  /\b(Ledgerbar|ledgerbar( trust)?|Claude( Code)?|Codex|DSH|OpenCode|Cursor|Gemini CLI|Copilot CLI|WorkBuddy|Anthropic|OpenAI|Markdown|Wayland|kitty|iTerm|[Gg]it|JSON|TOML|YAML|API|PATH|UTF-8|https?|uid|English|main|_todo|todo-context)\b|code -g \{file\}/g;
const KEYS = /\b(Ctrl|Alt|Shift|Enter|Esc)\b/g;
/** Paths and file names, and ids, slugs and commits, which all have a digit here. */
const PATHS_AND_IDS = /[\w.~-]*[/\\][\w.~/\\-]*|[\w-]*\.(md|json|toml|ts)\b|[\w-]*\d[\w-]*/g;
/** The keys and values of the files that this test breaks. */
const FILE_KEYS = /\b(depends_on|stalledHours|theme|kind|system|light|dark)\b|“(todo|doing|review|blocked)”/g;

/** What the panel says, also in tooltips and to a screen reader. The lines of files that it quotes are left out. */
function textsOnScreen(page) {
  return page.evaluate(() => {
    const texts = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      if (!walker.currentNode.parentElement.closest('pre, .code, style')) texts.push(walker.currentNode.data);
    }
    for (const name of ['title', 'aria-label', 'placeholder']) {
      for (const element of document.querySelectorAll(`[${name}]`)) texts.push(element.getAttribute(name));
    }
    return texts;
  });
}

function hasEnglish(text) {
  const rest = [PATHS_AND_IDS, NAMES, KEYS, FILE_KEYS].reduce((left, allowed) => left.replace(allowed, ' '), text);
  return /[a-z]{2}/i.test(rest);
}

async function launchInChinese(owner, root, settings = {}) {
  owner.settings({ language: 'zh', theme: 'light', notifyReviews: false, notifyStale: false, ...settings });
  const page = await owner.launch(root ? [root] : []);
  await owner.resize(900, 700);

  /** Waits for the texts that show the view has loaded, and then reads all of it. */
  async function sees(...signs) {
    for (const sign of signs) await expect.soft(page.locator('body')).toContainText(sign, { timeout: 5000 });
    if (process.env.SHOTS) {
      await page.waitForTimeout(300);
      await page.screenshot({ path: join(process.env.SHOTS, `zh-${signs[0].replace(/[^\p{L}\d]/gu, '')}.png`) });
    }
    const texts = await textsOnScreen(page);
    expect
      .soft(
        texts.filter((text) => hasEnglish(text) || /(^|\W)--[a-z]/.test(text)),
        signs[0],
      )
      .toEqual([]);
  }

  async function press(...keys) {
    if (await page.locator('dialog').count()) await page.keyboard.press('Escape');
    await expect(page.locator('dialog')).toHaveCount(0);
    await page.evaluate(() => document.activeElement.blur());
    for (const key of keys) await page.keyboard.press(key);
  }

  const openRow = (label) => owner.row(label).first().locator('.main').click();
  return { page, sees, press, openRow };
}

async function shop(owner) {
  const ledger = await owner.repo('商店', { language: 'zh' });
  write(ledger.root, 'src/cart.ts', '1\n');
  commitAll(ledger.root, '开始');
  await ledger.run(
    'add',
    { slug: 't1', title: '修正购物车', status: 'doing', files: ['src/cart.ts'] },
    hoursAgo(7 * 24),
  );
  return ledger;
}

test('the welcome, and an empty ledger', async ({ owner }) => {
  const { sees, press } = await launchInChinese(owner);
  await sees(t.welcome);
  await owner.button(t.firstRun.skip).click();
  await owner.button(t.firstRun.allHosts).click();
  await sees('Gemini CLI');
  await owner.button(t.firstRun.skip).click();
  await sees(t.firstRun.notConnected);
  await owner.button(t.firstRun.done).click();
  await sees(t.firstRun.none);

  await owner.repo('空仓库', { language: 'zh' });
  await press();
  await sees(t.inbox.clear);
  for (const [key, sign] of [
    ['2', t.noTasks],
    ['3', t.parked.none],
    ['g', t.noDependencies],
    ['c', t.noClosed],
    ['?', t.keys.title],
    ['.', t.removeRepository],
    ['Control+p', t.scanFolder],
    ['Control+k', t.quit],
    ['n', t.newTaskIn('空仓库')],
    ['p', t.parked.add],
  ]) {
    await press(key);
    await sees(sign);
  }
});

test('tasks, their records and the log', async ({ owner }) => {
  const { root, run } = await shop(owner);
  write(root, 'src/cart.ts', '2\n');
  await run('add', { slug: 't2', title: '更换密钥', status: 'blocked', blocker: '用哪个账号？' });
  await run('answer', { slug: 't2', text: '用公司的' }, OWNER);
  await run('edit', { slug: 't2', goal: '旧密钥失效', subtasks: ['生成'], depends_on: ['t1'] });
  const accept = async (slug) => run('accept', { slug, version: (await run('show', { slug })).version }, OWNER);
  await run('add', { slug: 't3', title: '退款上限', status: 'review' });
  await run('send-back', { slug: 't3', text: '再测一遍' }, OWNER);
  await run('note', { slug: 't3', note: '退款已测完', state: 'review' });
  await accept('t3');
  await run('reopen', { slug: 't3' }, OWNER);
  await accept('t3');
  await run('add', { slug: 't4', title: '旧版导出' });
  await run('drop', { slug: 't4', reason: '没人用' }, OWNER);
  await run('add', { slug: 't5', title: '税率表', status: 'review' });
  await run('checkpoint', { summary: '退款做完了', next: '接着做税率' });
  const logged = [
    '[turn 3] 9 tools (4 write-class); state advanced 2x (claude)',
    '[turn 4] 9 tools (4 write-class); ledger note only (1 write), state unchanged',
    '[turn 5] 9 tools (4 write-class); no ledger update this turn',
    'The change logged as #7 was interrupted and not finished. Its text is in _todo/kept.md.',
  ];
  for (const [index, entry] of logged.entries()) {
    await run('note', { note: `占位${index}` });
    rewrite(root, '_todo/context/log.md', (text) => text.replace(`占位${index}`, entry));
  }

  const { page, sees, press, openRow } = await launchInChinese(owner, root);
  await sees('修正购物车', '接着做税率');
  await openRow('修正购物车');
  await sees(t.diff.files(1));
  for (const [key, sign] of [
    ['.', t.copySlug],
    ['s', t.marks.review],
    ['m', t.agents.message],
    ['r', t.relabel],
    ['d', t.dropTask],
  ]) {
    await press(key);
    await sees(sign);
  }
  await press();
  await openRow('更换密钥');
  await sees('曾经受阻：用哪个账号？');
  await press('c');
  await openRow('退款上限');
  await sees('在面板中通过了此任务', '重新打开 20');
  await openRow('旧版导出');
  await sees('已放弃：没人用');
  await press('g');
  await sees(t.graph, '更换密钥');
  await press('l');
  await sees('状态推进了 2 次', '本回合没有更新台账', t.events.interrupted);
  await page.locator('.list').hover();
  await page.mouse.wheel(0, 5000);
  await sees('目标、子项、前置任务');
  await press('w');
  await sees(t.news);
  await press('Control+k');
  await page.getByRole('combobox').last().fill('退款');
  await sees(t.found.log, '退款做完了');

  await press('1');
  await openRow('税率表');
  await owner.opened('税率表');
  await run('note', { slug: 't5', note: '又改了一处' });
  await sees(t.changedWhileOpen);
  await owner.button(t.accept).click();
  await sees('在显示之后有了变化');
  rmSync(join(root, '_todo/tasks/t5.md'));
  await sees(t.taskGone);
});

test('a broken ledger, and Repair', async ({ owner }) => {
  const { root, run } = await shop(owner);
  await run('add', { slug: 't2', title: '更换密钥' });
  await run('add', { slug: 't3', title: '退款上限', depends_on: ['t2'] });
  await run('add', { slug: 't4', title: '税率表' });
  rewrite(root, '_todo/todo.md', (text) => text.replace('[todo] t2', '[doing] t2'));
  rewrite(root, '_todo/tasks/t3.md', (text) => text.replace('t2', 't9'));
  rewrite(root, '_todo/tasks/t4.md', (text) => text.replace(/^status: .*/m, 'status: 未知'));
  const gone = await owner.repo('不见了');
  rmSync(gone.root, { recursive: true });

  const { page, sees, press, openRow } = await launchInChinese(owner, root);
  await sees(t.repairEllipsis);
  await owner.button(t.repairEllipsis).click();
  await sees(t.willChange, 't9');
  await press('1');
  await sees(t.inbox.broken);
  await press('2');
  await openRow('税率表');
  await sees('的状态是“未知”');
  write(root, '_todo/tasks/t1.md', NOT_UTF8);
  await press('Control+k');
  await page.getByRole('combobox').last().fill('密钥');
  await sees(t.memory.notSearched);
  await press();
  await owner.choose('Control+p', '不见了');
  await sees(t.folderMissing);
});

test('parked items, and one that cannot be read', async ({ owner }) => {
  const { root, run } = await shop(owner);
  const park = async (title, kind, body) => (await run('parked.add', { title, kind, body })).item.id;
  const kept = await park('停用旧接口', 'proposal');
  const other = await park('分页导出', 'todo', '每页一百条');
  await park('分页导出', 'todo', '每页五十条');
  await run('parked.update', { id: other, body: '每页二十条' });
  await run('parked.decide', { id: kept, decision: 'approve' }, OWNER);
  await run('parked.merge', { id: other, into: kept }, OWNER);
  const { id } = (await run('parked.add', { title: '清理2020年旧表', kind: 'todo' })).item;
  await run('parked.promote', { id }, OWNER);
  write(owner.folder, '.claude/todo-ledger/items/broken.json', '{"id": "broken"');

  const { sees, press, openRow } = await launchInChinese(owner, root);
  await press('3');
  await sees('未能加载');
  await openRow('停用旧接口');
  await sees('已批准', '再次记录', '（以前的内容）');
  await press('.');
  await sees(t.parked.promote);
  await press();
  await owner.button(t.parked.lists.done).click();
  await openRow('分页导出');
  await sees('已合并到');
  await openRow('清理2020年旧表');
  await sees('已提升为台账任务');
});

test('memory, and a file that cannot be read', async ({ owner }) => {
  const { root, run } = await shop(owner);
  const file = '.workbuddy/memory/MEMORY.md';
  write(root, file, '# 商店\n\n## 约定\n\n- 金额用分\n');
  write(root, '.workbuddy/memory/2020-01-01.md', '- 很久以前\n');
  await run('memory.append', { target: 'project-memory', section: '约定', text: '写入要幂等' });

  const { page, sees, press, openRow } = await launchInChinese(owner, root);
  await press('4');
  await owner.button(t.memory.prune).click();
  await sees(t.memory.pruneBody);
  await press();
  await openRow('项目记忆');
  await sees('写入要幂等');
  await owner.button(t.memory.history).click();
  await sees(t.memory.restore);
  await owner.button(t.memory.editSource).click();
  await sees(t.save);
  await owner.button(t.cancel).click();
  await owner.button(t.back).click();
  await owner.button(`${t.memory.addHere}: 约定`).click();
  write(root, file, NOT_UTF8);
  await page.keyboard.type('再加一条\n');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('UTF-8');
  await sees(t.memory.unreadable, t.memory.cannotRead);
});

test('settings, their faults, and connecting', async ({ owner }) => {
  const { root } = await shop(owner);
  write(owner.folder, '.cursor/mcp.json', '{ 坏了');
  write(owner.folder, '.codex/config.toml', '坏了 = = 1');
  const { page, sees, press } = await launchInChinese(owner, root, { stalledHours: 0, theme: '紫' });
  await sees(t.settings.faulty);
  await press('Control+,');
  await sees(t.settings.cautious, 'mcp.json');
  const field = page.getByLabel(t.settings.labels.waitingHours);
  await field.fill('-1');
  await field.blur();
  await sees('请输入');
  await owner.button(t.settings.installCommand).click();
  await expect(page.locator('.toast')).toBeVisible();
  await sees(t.settings.installCommand);
  await owner.button(`${t.agents.connect} Claude Code`).click();
  await sees(t.agents.ownFiles);
  await owner.button(t.agents.connect).click();
  await owner.button(`${t.agents.disconnect} Claude Code`).click();
  await expect(owner.button(t.agents.disconnect)).toBeVisible();
  await sees(t.agents.disconnect);
});
