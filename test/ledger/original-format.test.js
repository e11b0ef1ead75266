import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ledgerIn } from '../../main/ledger/locate';
import { filesIn, read, rewrite } from '../support/folders';
import { acceptAsOwner } from '../support/ledger';
import { ACCEPTED_AT, originalLedger } from '../support/original-ledgers';

const MENU = {
  slug: 'menu',
  state: 'doing',
  label: '整理春季菜单',
  lastProgress: { day: '2026-01-06', text: '已定十二道菜' },
  lastBlocker: '等供应商报价',
};
const STOCK = {
  slug: 'stock',
  completed: true,
  delivery: { completedOn: '2026-01-05', evidence: '账实相符', signoff: '可以关闭', leftOver: 'none' },
};
const EARLY_CHECKPOINT = { goal: '定下菜单', next: '试菜', done: '盘点' };

const expected = {
  english: {
    language: 'en',
    queue: ['tides', 'chart', 'buoys'],
    tasks: [
      { slug: 'buoys', state: 'doing', title: 'Read the buoys', label: 'Poll hourly, with retries' },
      {
        slug: 'chart',
        state: 'blocked',
        dependsOn: ['tides', 'survey'],
        blockerCause: 'dependency',
        lastProgress: undefined,
        lastBlocker: 'Needs the tables',
      },
      {
        slug: 'tides',
        state: 'review',
        updated: '2026-02-10',
        files: ['tides.py'],
        lastProgress: { day: '2026-02-10', text: 'All nine harbours' },
        lastBlocker: undefined,
      },
    ],
    archives: [
      { slug: 'radar', completed: false, delivery: { outcome: 'dropped: No licence', signoff: 'Drop it' } },
      { slug: 'survey', completed: true, delivery: { evidence: 'Nine sources listed', leftOver: 'The islands' } },
    ],
    refs: ['#1', '#2', '#3', '#4', '#5'],
    nextId: 6,
    checkpoint: { goal: 'Live readings', next: 'Handle timeouts', done: '' },
  },
  chinese: {
    language: 'zh',
    queue: ['menu'],
    tasks: [MENU],
    archives: [STOCK],
    refs: ['#1', '#2'],
    nextId: 3,
    checkpoint: { goal: '定下菜单', next: '' },
  },
  early: {
    language: 'en',
    queue: ['menu'],
    tasks: [MENU],
    archives: [STOCK],
    refs: ['L1', 'L2'],
    nextId: 1,
    checkpoint: EARLY_CHECKPOINT,
  },
  continued: {
    language: 'en',
    queue: ['menu', 'wine'],
    tasks: [MENU, { slug: 'wine', state: 'todo', label: 'Pick wines' }],
    archives: [STOCK],
    refs: ['L1', 'L2', '#1'],
    nextId: 2,
    checkpoint: EARLY_CHECKPOINT,
  },
  empty: { language: 'en', queue: [], tasks: [], archives: [], refs: ['#1'], nextId: 2, checkpoint: { goal: '' } },
};

describe.each(Object.entries(expected))('the %s ledger in the original plugin’s format', (name, facts) => {
  const { nextId, ...content } = facts;

  it.each(['_todo', 'todo'])('is read from %s', (folder) => {
    const ledger = ledgerIn(originalLedger(name, { folder }).root);
    const entries = ledger.log().slice();
    const rowOf = ({ slug, state, label }) => `${slug} ${state} ${label}`;

    expect({
      language: ledger.language(),
      queue: ledger.rows('queue').map(({ slug }) => slug),
      tasks: ledger.tasks(),
      archives: ledger.archives(),
      refs: entries.map(({ ref }) => ref),
      checkpoint: ledger.checkpoint(),
    }).toMatchObject(content);
    expect(ledger.rows('index').map(rowOf).sort()).toEqual(ledger.tasks().map(rowOf));
  });

  it('passes doctor, which writes nothing', async () => {
    const { root, run } = originalLedger(name);
    const before = filesIn(root);
    const { errors, warns } = await run('doctor');
    expect([errors, warns.length]).toEqual([[], facts.tasks.filter(({ state }) => state === 'review').length]);
    expect(filesIn(root)).toEqual(before);
  });

  it('takes a new task in its language, with the next log id', async () => {
    const { root, run } = originalLedger(name);
    await run('add', { slug: 'new', title: 'New' });
    expect(read(root, '_todo/tasks/new.md')).toContain(facts.language === 'zh' ? '## 目标' : '## Goal');
    expect(read(root, '_todo/context/log.md')).toContain(`[#${nextId}] todo_add new [todo] — New\n`);
    expect((await run('doctor')).errors).toEqual([]);
  });
});

it('accepts a task with the original’s bytes, apart from the keys that Ledgerbar adds', async () => {
  const ledger = originalLedger('english', { now: () => Date.parse(ACCEPTED_AT) });

  expect((await acceptAsOwner(ledger, 'tides')).released).toEqual(['chart']);

  const written = Object.entries(filesIn(ledger.root));
  const withoutOurKeys = written.map(([path, text]) => [path, text.replace(/^(status_at|signed_via): .*\n/gm, '')]);
  expect(Object.fromEntries(withoutOurKeys)).toEqual(filesIn(originalLedger('accepted').root));
});

const replacing = (path, from, to) => (root) => rewrite(root, `_todo/${path}`, (text) => text.replace(from, to));

it.each([
  ['a task with no index row', 'buoys', replacing('tasks.md', /^.*buoys.*\n/m, '')],
  ['a row with no task', 'buoys', (root) => rmSync(join(root, '_todo/tasks/buoys.md'))],
  ['a repeated index row', 'buoys', replacing('tasks.md', /^.*buoys.*\n/m, '$&$&')],
  ['a repeated queue row', 'buoys', replacing('todo.md', /^.*buoys.*\n/m, '$&$&')],
  ['a queue row for nothing', 'ghost', replacing('todo.md', /$/, '- [todo] ghost\n')],
  ['a queue row in another state', 'buoys', replacing('todo.md', '[doing]', '[todo]')],
  ['a task with no queue row', 'buoys', replacing('todo.md', /^.*buoys.*\n/m, '')],
  ['a task in another state than its row', 'buoys', replacing('tasks/buoys.md', '"doing"', '"todo"')],
  ['a dropped predecessor', 'chart', replacing('tasks/chart.md', '"survey"', '"radar"')],
  ['a task left waiting for completed work', 'chart', replacing('tasks/chart.md', '"tides", ', '')],
  ['an archive with no record', 'radar', replacing('archived/radar.md', /## Delivery record[^]*/, '')],
  ['an archive with no sign-off', 'radar', replacing('archived/radar.md', /^- Sign-off.*\n/m, '')],
])('doctor finds %s, as the original does, and writes nothing', async (_, slug, spoil) => {
  const { root, run } = originalLedger('english');
  spoil(root);
  const before = filesIn(root);

  const { ok, problems } = await run('doctor');

  expect([ok, [...new Set(problems.map((problem) => problem.slug))]]).toEqual([false, [slug]]);
  expect(filesIn(root)).toEqual(before);
});
