import { write } from './folders';
import { tempFolder } from './ledger';
import { ledgerAt } from './ledger-at';

// Ledgers in the original plugin's format, written from its description and with none of Ledgerbar's code.

const blocks = (...parts) => `${parts.join('\n\n')}\n`;
const lines = (...parts) => parts.join('\n');

const INDEX_START = ['# Task index', '> Generated from the task files.', 'States: todo, doing, blocked, review'];
const QUEUE_START = ['# Queue', '> Generated; oldest first.'];
const CHECKPOINT_START = ['# Current context', '> Replaced at each checkpoint.'];

const index = (...rows) => blocks(...INDEX_START, lines(...rows));
const queue = (...rows) => blocks(...QUEUE_START, lines(...rows));
const log = (...entries) => `${lines('# Context log', ...entries)}\n`;

const SECTIONS = {
  en: {
    Goal: '(one line: what done looks like)',
    Subtasks: '- [ ] ',
    'Acceptance criteria': '- ',
    Progress: '(where it stands, with numbers)',
    Blocker: '(none / what is stuck)',
    'Related files': '- ',
  },
  zh: {
    目标: '（一句话：做到什么样算完成）',
    子项: '- [ ] ',
    验收标准: '- ',
    进度: '（当前到哪一步，带数字）',
    阻塞: '（无 / 卡在哪里）',
    相关文件: '- ',
  },
};
SECTIONS.early = { ...SECTIONS.zh, 目标: '（一句话说清做完是什么样）', 阻塞: '（无 / 卡在哪）' };

function task(language, front, sections = {}) {
  const keys = Object.entries(front).map(([key, value]) =>
    Array.isArray(value) ? `${key}: [${value.map((item) => `"${item}"`).join(', ')}]` : `${key}: "${value}"`,
  );
  const body = Object.entries({ ...SECTIONS[language], ...sections }).flatMap(([name, text]) => [`## ${name}`, text]);
  return blocks(lines('---', ...keys, '---', `# ${front.title}`), ...body);
}

const withRecord = (text, heading, ...fields) => blocks(text.trimEnd(), `## ${heading}`, lines(...fields));

const TIDES = {
  slug: 'tides',
  title: 'Import tide tables',
  status: 'review',
  updated: '2026-02-10',
  files: ['tides.py'],
};
const TIDES_BODY = {
  Progress: '- 2026-02-09 Two harbours\n- 2026-02-10 All nine harbours',
  'Related files': '- `tides.py`',
};
const CHART = {
  slug: 'chart',
  title: 'Draw the chart',
  status: 'blocked',
  updated: '2026-02-09',
  files: [],
  depends_on: ['tides', 'survey'],
  blocker_cause: 'dependency',
};
const CHART_BODY = { Blocker: '- Needs the tables' };
const closedOn = (day) => ({ status: 'archived', updated: day, files: [], archived: day });
const ROWS = {
  buoys: '- [doing] **buoys** — Poll hourly, with retries → [Details](tasks/buoys.md)',
  chart: '- [blocked] **chart** — Draw the chart → [Details](tasks/chart.md)',
  tides: '- [review] **tides** — Import tide tables → [Details](tasks/tides.md)',
};

const english = {
  'tasks.md': index(ROWS.buoys, ROWS.chart, ROWS.tides),
  'todo.md': queue('- [review] tides', '- [blocked] chart', '- [doing] buoys'),
  'tasks/tides.md': task('en', TIDES, TIDES_BODY),
  'tasks/chart.md': task('en', CHART, CHART_BODY),
  'tasks/buoys.md': task('en', {
    slug: 'buoys',
    title: 'Read the buoys',
    status: 'doing',
    updated: '2026-02-11',
    files: [],
    description: 'Poll hourly, with retries',
  }),
  'archived/survey.md': withRecord(
    task('en', { slug: 'survey', title: 'Survey the sources', ...closedOn('2026-02-08') }),
    'Delivery record',
    '- Completed on: 2026-02-08',
    '- Outcome: completed',
    '- Deliverables:',
    '  - `sources.csv`',
    '- Evidence: Nine sources listed',
    '- Sign-off: Good enough',
    '- Left over: The islands',
  ),
  'archived/radar.md': withRecord(
    task('en', { slug: 'radar', title: 'Overlay radar', ...closedOn('2026-02-08') }),
    'Delivery record',
    '- Completed on: 2026-02-08',
    '- Outcome: dropped: No licence',
    '- Deliverables:',
    '  - (not registered)',
    '- Evidence: Terms read',
    '- Sign-off: Drop it',
    '- Left over: none',
  ),
  'context/now.md': blocks(
    '## Current goal',
    'Live readings',
    'Task: `buoys`',
    '## Next step',
    'Handle timeouts',
    '_Updated 2026-02-11 09:30:00_',
  ),
  'context/log.md': log(
    '- 2026-02-08 08:00:00 [#1] todo_init',
    '- 2026-02-08 16:00:00 [#2] survey archived — completed',
    '- 2026-02-10 14:00:00 [#3] All nine harbours',
    'A second line, which is not an entry',
    '- 2026-02-10 14:05:00 [#4] todo_status tides → review',
    '- 2026-02-11 09:30:00 [#5] checkpoint: Live readings',
  ),
};

export const ACCEPTED_AT = '2026-02-12T10:15:30.000Z';

/** `english`, once the panel has accepted `tides`. */
const accepted = {
  ...english,
  'tasks.md': index(ROWS.chart.replace('blocked', 'todo'), ROWS.buoys),
  'todo.md': queue('- [todo] chart', '- [doing] buoys'),
  'tasks/tides.md': undefined,
  'tasks/chart.md': task('en', { ...CHART, status: 'todo', updated: '2026-02-12' }, CHART_BODY),
  'archived/tides.md': withRecord(
    task('en', { ...TIDES, status: 'archived', updated: '2026-02-12', archived: '2026-02-12' }, TIDES_BODY),
    'Delivery record',
    '- Completed on: 2026-02-12',
    '- Outcome: completed',
    '- Deliverables:',
    '  - `tides.py`',
    `- Evidence: owner accepted the task from the ledger panel at ${ACCEPTED_AT}`,
    `- Sign-off: accepted from the ledger panel at ${ACCEPTED_AT}`,
    '- Left over: none',
  ),
  'context/log.md': lines(
    english['context/log.md'].trimEnd(),
    '- 2026-02-12 10:15:30 [#6] todo_dependency chart → todo',
    '- 2026-02-12 10:15:30 [#7] tides archived — completed\n',
  ),
};

const MENU = { slug: 'menu', title: '整理春季菜单', status: 'doing', updated: '2026-01-06', files: [] };
const MENU_BODY = { 进度: '- 2026-01-06 已定十二道菜', 阻塞: '等供应商报价' };
const STOCK = { slug: 'stock', title: '盘点库存', ...closedOn('2026-01-05') };

const chinese = {
  'context/language': 'zh\n',
  'tasks.md': index('- [doing] **menu** — 整理春季菜单 → [详情](tasks/menu.md)'),
  'todo.md': queue('- [doing] menu'),
  'tasks/menu.md': task('zh', MENU, MENU_BODY),
  'archived/stock.md': withRecord(
    task('zh', STOCK),
    '交付记录',
    '- 完成日期: 2026-01-05',
    '- 结论: completed',
    '- 交付物:',
    '  - (not registered)',
    '- 验收证据: 账实相符',
    '- 签收: 可以关闭',
    '- 遗留: none',
  ),
  'context/now.md': blocks('## Current goal', '定下菜单', '_Updated 2026-01-06 11:00:00_'),
  'context/log.md': log('- 2026-01-05 09:00:00 [#1] todo_init', '- 2026-01-06 10:00:00 [#2] 已定十二道菜'),
};

const early = {
  'tasks.md': chinese['tasks.md'],
  'todo.md': chinese['todo.md'],
  'tasks/menu.md': task('early', MENU, MENU_BODY),
  'archived/stock.md': withRecord(
    task('early', STOCK),
    '交付记录',
    '- 完成日期：2026-01-05',
    '- 结论：completed',
    '- 交付物：',
    '  - (not registered)',
    '- 验收证据：账实相符',
    '- 签收：可以关闭',
    '- 遗留：none',
  ),
  'context/now.md': blocks(
    ...CHECKPOINT_START,
    '## 当前目标',
    '定下菜单',
    '## 下一步',
    '- 试菜',
    '## 已完成',
    '- 盘点',
  ),
  'context/log.md': log('- 2026-01-05 09:00:00 todo_init', '- 2026-01-06 10:00:00 已定十二道菜'),
};

/** An early ledger that a later version of the plugin has written to. */
const continued = {
  ...early,
  'tasks.md': index(
    '- [todo] **wine** — Pick wines → [Details](tasks/wine.md)',
    '- [doing] **menu** — 整理春季菜单 → [Details](tasks/menu.md)',
  ),
  'todo.md': queue('- [doing] menu', '- [todo] wine'),
  'tasks/wine.md': task('en', { slug: 'wine', title: 'Pick wines', status: 'todo', updated: '2026-02-01', files: [] }),
  'context/log.md': `${early['context/log.md']}- 2026-02-01 12:00:00 [#1] todo_add wine [todo] — Pick wines\n`,
};

const empty = {
  'tasks.md': blocks(...INDEX_START),
  'todo.md': blocks(...QUEUE_START),
  'context/now.md': blocks(...CHECKPOINT_START, '## Current goal', '(nothing written yet — call todo_checkpoint)'),
  'context/log.md': log('- 2026-01-05 09:00:00 [#1] todo_init'),
};

const LEDGERS = { english, accepted, chinese, early, continued, empty };

/** Writes one of the ledgers above to a new folder. */
export function originalLedger(name, { folder = '_todo', ...context } = {}) {
  const root = tempFolder();
  for (const [path, text] of Object.entries(LEDGERS[name])) {
    if (text !== undefined) write(root, `${folder}/${path}`, text);
  }
  return ledgerAt(root, context);
}
