import { describe, expect, it } from 'vitest';
import { briefText, parseBrief } from '../../main/ledger/format/brief';
import { partsOf } from '../../main/ledger/format/parts';
import { splitLines } from '../../main/text/lines';
import { read, rewrite } from '../support/folders';
import { newLedger, SIGNED } from '../support/ledger';

const PANEL = { caller: 'panel' };
const FILE = '_todo/tasks/a.md';
const FENCE = '```md\n- [ ] An example\n```';
const BRIEF = `# Refunds\n\nPartial refunds work.\n\n- [ ] Never above the total\n* [X] Logged\n\n${FENCE}\n`;

describe('reading a brief', () => {
  it.each([
    ['as typed', BRIEF],
    ['with CRLF and a BOM', `\uFEFF${BRIEF.replaceAll('\n', '\r\n')}`],
    ['after blank lines, with no final newline', `\n\n${BRIEF.trimEnd()}`],
  ])('%s', (_, text) => {
    expect(parseBrief(text)).toEqual({
      title: 'Refunds',
      goal: `Partial refunds work.\n\n${FENCE}`,
      criteria: ['[ ] Never above the total', '[x] Logged'],
    });
  });

  it.each([
    ['#482 crashes', { title: '#482 crashes', goal: '', criteria: [] }],
    ['- [ ] only', { title: 'only', goal: '', criteria: ['[ ] only'] }],
    ['* [x] a\n* [ ] b', { title: 'a', goal: '', criteria: ['[x] a', '[ ] b'] }],
    ['T\n~~~\n```\n- [ ] a\n~~~\n- [ ] b', { goal: '~~~\n```\n- [ ] a\n~~~', criteria: ['[ ] b'] }],
    ['T\n```\n- [ ] never closed', { goal: '```\n- [ ] never closed', criteria: [] }],
    ['T\n1. Step\n   ```\n   - [ ] a\n   ```', { criteria: [] }],
    ['T\n- [ ] One that\n  wraps\n- plain\n- [ ]', { goal: '- plain\n- [ ]', criteria: ['[ ] One that wraps'] }],
  ])('%j', (text, brief) => {
    expect(parseBrief(text)).toMatchObject(brief);
  });

  it('reads back a task’s own brief, whatever its goal holds', () => {
    const brief = { title: '# T', goal: `- [ ] a\n\\- [x] b\n\n${FENCE}\n\n\`\`\`\nopen`, criteria: ['[x] c'] };
    expect(parseBrief(briefText(brief))).toEqual(brief);
  });
});

async function withTask() {
  const ledger = await newLedger();
  await ledger.run('add', { slug: 'p', title: 'P' });
  await ledger.run('add', { slug: 'a', title: 'A', goal: 'Old', criteria: ['One'], subtasks: ['Step'] });
  async function parts() {
    const { task, content } = await ledger.run('show', { slug: 'a' });
    return partsOf(task, splitLines(content));
  }
  const revise = (part, base, text) => ledger.attempt('revise', { slug: 'a', part, base, text }, PANEL);
  return { ...ledger, parts, revise };
}

it('adds a task from a brief, with its priority and predecessors', async () => {
  const { run } = await withTask();
  const added = await run('brief.add', { brief: BRIEF, priority: 'high', depends_on: ['p'] }, PANEL);
  const { task, body } = await run('show', { slug: added.slug });
  expect(task).toMatchObject({ slug: 'refunds', title: 'Refunds', priority: 'high', state: 'blocked' });
  expect(body.goal).toBe(parseBrief(BRIEF).goal);
  expect(body.criteria.items).toMatchObject([{ text: 'Never above the total' }, { text: 'Logged', done: true }]);
});

describe.each([
  ['title', 'Open C:\\new "now"', { title: 'Theirs' }],
  ['goal', 'New\n\n## Progress\n\nStill the goal', { goal: 'Theirs' }],
  ['criteria', '- One\n  - [x] Nested\n- [ ] Two', { criteria: ['Theirs'] }],
  ['subtasks', '- [x] Other step', { subtasks: ['Step', 'Theirs'] }],
  ['priority', 'urgent', { priority: 'low' }],
  ['depends_on', 'p', { depends_on: ['q'] }],
])('editing the %s', (part, text, theirEdit) => {
  it('merges with an agent’s write to another part', async () => {
    const { run, parts, revise } = await withTask();
    const before = await parts();
    await run('note', { slug: 'a', note: 'Meanwhile' });
    expect(await revise(part, before[part], text)).toMatchObject({ ok: true });
    expect(await parts()).toEqual({ ...before, [part]: text });
    expect((await run('show', { slug: 'a' })).body.progress).toMatchObject([{ text: 'Meanwhile' }]);
  });

  it('is refused with both texts if the agent changed that part', async () => {
    const { root, run, parts, revise } = await withTask();
    const base = (await parts())[part];
    await run('add', { slug: 'q', title: 'Q' });
    await run('brief.edit', { slug: 'a', ...theirEdit });
    const file = read(root, FILE);
    const theirs = (await parts())[part];
    expect(await revise(part, base, text)).toMatchObject({ code: 'changed', details: { theirs, yours: text } });
    expect(read(root, FILE)).toBe(file);
    await revise(part, theirs, text);
    expect((await parts())[part]).toBe(text);
  });
});

describe('a list that an agent ticks while it is edited', () => {
  it.each([
    ['criteria', '- [ ] Zero\n- One', ['[x] One'], '- [ ] Zero\n- [x] One'],
    ['subtasks', '- [ ] Step\n- [ ] More', ['[x] Step'], '- [x] Step\n- [ ] More'],
    ['subtasks', '- [x] Step', ['Step', 'Theirs'], '- [x] Step\n- [ ] Theirs'],
  ])('merges the %s %j', async (part, text, theirs, merged) => {
    const { run, parts, revise } = await withTask();
    const base = (await parts())[part];
    await run('edit', { slug: 'a', [part]: theirs });
    expect(await revise(part, base, text)).toMatchObject({ ok: true });
    expect((await parts())[part]).toBe(merged);
  });

  it('is refused if the ticked item was reworded', async () => {
    const { run, revise } = await withTask();
    await run('edit', { slug: 'a', subtasks: ['[x] Step'] });
    expect(await revise('subtasks', '- [ ] Step', '- [ ] Leap')).toMatchObject({ code: 'changed' });
  });

  it('merges an edited brief', async () => {
    const { run, parts } = await withTask();
    const { brief: base } = await run('brief.read', { slug: 'a' });
    await run('edit', { slug: 'a', criteria: ['[x] One'] });
    await run('brief.edit', { slug: 'a', base, brief: `${base}\n- [ ] Two` });
    expect((await parts()).criteria).toBe('- [x] One\n- [ ] Two');
  });
});

it('renames the heading and the index’s row, and keeps the old title in the log', async () => {
  const { root, revise } = await withTask();
  await revise('title', 'A', 'Better');
  expect(read(root, FILE)).toContain('\n# Better\n');
  expect(read(root, '_todo/tasks.md')).toContain('Better');
  expect(read(root, '_todo/context/log.md')).toMatch(/Replaced title:\s+```\s+A\n/);
});

it('makes an item of each bare line, and keeps a list’s prose, details and line ends', async () => {
  const { root, run, parts, revise } = await withTask();
  rewrite(root, FILE, (text) => text.replace('- One\n', 'All of:\n\n- One\n  - a detail\n').replaceAll('\n', '\r\n'));
  const { criteria } = await parts();
  await revise('criteria', criteria, `${criteria.replace('All', 'Each')}\nTwo\n[x] Three\n- Outcome: fine`);
  const { prose, items } = (await run('show', { slug: 'a' })).body.criteria;
  expect(prose).toBe('Each of:');
  expect(items.map(({ text }) => text)).toEqual(['One\n- a detail', 'Two', 'Three', 'Outcome: fine']);
  expect(read(root, FILE)).not.toMatch(/[^\r]\n/);
});

it('refuses a blank title, a wait for itself and a closed task', async () => {
  const { run, revise } = await withTask();
  expect(await revise('title', 'A', ' ')).toMatchObject({ code: 'invalid' });
  expect(await revise('depends_on', '', 'a')).toMatchObject({ ok: false });
  await run('archive', { slug: 'a', reason: 'No', ...SIGNED });
  expect(await revise('goal', 'Old', 'New')).toMatchObject({ ok: false });
});

it('takes out what a brief lacks only when it has the brief that it started from', async () => {
  const { run, parts } = await withTask();
  await run('brief.edit', { slug: 'a', brief: 'B' });
  expect(await parts()).toMatchObject({ title: 'B', goal: 'Old', criteria: '- One' });
  const { brief: base } = await run('brief.read', { slug: 'a' });
  expect((await run('brief.edit', { slug: 'a', brief: base, base })).changed).toEqual([]);
  await run('brief.edit', { slug: 'a', brief: 'B', base });
  expect(await parts()).toMatchObject({ goal: '', criteria: '' });
});
