import fc from 'fast-check';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { filesIn, read } from '../support/folders';
import { readAsOriginal } from '../support/grammar';
import { acceptAsOwner, newLedger, SIGNED, taskOf, tempFolder, waitingPair } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';

describe('a refused operation changes nothing', () => {
  it.each([
    ['a blank sign-off (fault 26)', 'complete', { slug: 'p', evidence: ' ', signoff: ' ' }, 'must not be blank'],
    ['completing before a predecessor (fault 27)', 'complete', { slug: 'c', ...SIGNED }, 'still waits for p'],
    ['a state with no slug (fault 32)', 'note', { note: 'x', state: 'doing' }, 'needs the slug'],
    ['a note on no task (fault 32)', 'note', { note: 'x', slug: 'nope' }, 'no task nope'],
    ['a blank note (fault 33)', 'note', { note: ' \n' }, 'must not be blank'],
    ['a taken slug with a language (fault 34)', 'add', { slug: 'p', title: 'P', language: 'zh' }, 'exists'],
    ['a leading hyphen (fault 35)', 'add', { slug: '-a', title: 'A' }, 'hyphen'],
    ['a cycle', 'edit', { slug: 'p', depends_on: ['c'] }, 'p → c → p'],
    ['an unknown predecessor', 'add', { slug: 'a', title: 'A', depends_on: ['nope'] }, 'does not exist'],
    [
      'a claim on a task in another state',
      'status',
      { slug: 'c', state: 'doing', from: 'todo' },
      'is blocked, not todo',
    ],
    ['an agent’s accept', 'accept', { slug: 'p', version: '' }, 'Only the owner'],
    ['sending back what is not in review', 'send-back', { slug: 'p', text: 'x' }, 'Only a task in review'],
    ['an unknown parameter', 'status', { slug: 'p', state: 'doing', force: true }, 'force'],
    ['an enormous note', 'note', { note: 'x'.repeat(100_001) }, 'over the limit'],
  ])('%s', async (_, operation, input, message) => {
    const { root, attempt } = await waitingPair();
    const before = filesIn(root);

    expect(await attempt(operation, input)).toMatchObject({ ok: false, message: expect.stringContaining(message) });
    expect(filesIn(root)).toEqual(before);
  });
});

describe('dependencies', () => {
  it('blocks a new task, and releases it even after it was started (faults 28 and 29)', async () => {
    const ledger = await waitingPair();
    expect((await taskOf(ledger, 'c')).state).toBe('blocked');
    expect((await ledger.run('status', { slug: 'c', state: 'doing' })).openPredecessors).toEqual(['p']);
    await ledger.run('status', { slug: 'c', state: 'blocked' });

    expect((await ledger.run('complete', { slug: 'p', ...SIGNED })).released).toEqual(['c']);
  });

  it.each(['archive', 'remove'])('can be mended after %s of a predecessor (fault 30)', async (operation) => {
    const { run } = await waitingPair();
    await run(operation, { slug: 'p', reason: 'No', ...(operation === 'archive' && SIGNED) });
    expect((await run('doctor')).errors).toEqual([expect.stringContaining('edit its depends_on')]);

    expect((await run('edit', { slug: 'c', depends_on: [] })).state).toBe('todo');
    expect((await run('doctor')).ok).toBe(true);
  });
});

describe('closing', () => {
  it('logs each completion and names the real path (faults 31 and 44)', async () => {
    const { root, run } = await newLedger();
    for (const slug of ['fix-api', 'api']) await run('add', { slug, title: slug });
    await run('complete', { slug: 'fix-api', ...SIGNED });

    expect((await run('complete', { slug: 'api', ...SIGNED })).message).toContain('_todo/archived/api.md');
    expect(read(root, '_todo/context/log.md')).toContain('] api archived — completed');
  });

  it('records how a sign-off arrived, and keeps a review from an agent’s remove', async () => {
    const ledger = await waitingPair();
    await ledger.run('status', { slug: 'p', state: 'review' });
    expect((await ledger.attempt('remove', { slug: 'p', reason: 'x' })).code).toBe('forbidden');
    await acceptAsOwner(ledger, 'p');
    await ledger.run('complete', { slug: 'c', ...SIGNED }, { caller: 'terminal' });

    expect([(await taskOf(ledger, 'p')).signedVia, (await taskOf(ledger, 'c')).signedVia]).toEqual(['panel', 'agent']);
  });

  it('leads the snapshot with feedback until the task is back in review', async () => {
    const { run } = await waitingPair();
    await run('status', { slug: 'p', state: 'review' });
    await run('send-back', { slug: 'p', text: 'Add a test\nand docs' }, { caller: 'panel' });
    await run('note', { slug: 'p', note: 'On it' });
    expect((await run('snapshot')).snapshot).toMatch(
      /^Feedback recorded.*\n- p, marked as sent back:\n {2}Add a test\n {2}and docs\nRoot:/,
    );

    await run('status', { slug: 'p', state: 'review' });
    expect((await run('snapshot')).snapshot).toMatch(/^Root:/);
  });
});

it('writes a Chinese scaffold', async () => {
  const { root, run } = ledgerAt(tempFolder());
  await run('init', { language: 'zh' });
  await run('add', { slug: 'a', title: '登录', goal: '能登录', subtasks: ['表单'] });
  await run('checkpoint', { summary: '进行中', next: '测试' });

  expect(read(root, '_todo/tasks/a.md')).toMatch(/## 目标\n\n能登录\n\n## 子项\n\n- \[ \] 表单\n/);
  expect(read(root, '_todo/context/now.md')).toMatch(/^## 当前目标[^]*## 下一步/);
  expect(readAsOriginal(root).states).toEqual({ a: 'todo' });
});

it('finds the root from the argument, upward, and only then from TODO_ROOT', async () => {
  const [near, far] = [await newLedger(), await newLedger()];
  const inside = join(near.root, 'src', 'deep');
  mkdirSync(inside, { recursive: true });
  const rootFrom = async (cwd, root) => (await near.run('list', { root }, { cwd, env: { TODO_ROOT: far.root } })).root;

  expect([await rootFrom(far.root, inside), await rootFrom(inside), await rootFrom(tempFolder())]).toEqual([
    near.root,
    near.root,
    far.root,
  ]);
  expect((await near.attempt('list', { root: join(inside, 'typo') })).message).toContain('does not exist');
  expect(existsSync(join(inside, '_todo'))).toBe(false);
});

it('agrees with a simple model over random operations', async () => {
  const slug = fc.constantFrom('a', 'b', 'c', 'd');
  const step = fc.record({
    name: fc.constantFrom('add', 'add', 'add', 'status', 'complete', 'complete', 'archive', 'reopen'),
    slug,
    state: fc.constantFrom('todo', 'doing', 'review'),
    after: fc.uniqueArray(slug, { maxLength: 2 }),
  });

  function apply(model, { name, slug, state, after }) {
    const task = model[slug];
    const isOpen = (each) => model[each] && !model[each].outcome;
    const isFree = (list) => list.every((each) => model[each]?.outcome === 'completed');
    const dependents = Object.values(model).filter((each) => !each.outcome && each.after.includes(slug));
    if (name === 'add') {
      if (task || after.some((each) => !model[each] || model[each].outcome === 'dropped')) return false;
      model[slug] = { after, state: isFree(after) ? 'todo' : 'blocked' };
    } else if (name === 'reopen') {
      if (!task?.outcome) return false;
      if (task.outcome === 'completed') {
        task.state = 'review';
        for (const each of dependents) if (each.state === 'todo') each.state = 'blocked';
      } else if (task.state === 'blocked' && isFree(task.after)) task.state = 'todo';
      task.outcome = undefined;
    } else if (!isOpen(slug)) return name === 'complete' && task?.outcome === 'completed';
    else if (name === 'status') task.state = state;
    else if (name === 'archive') task.outcome = 'dropped';
    else {
      if (task.after.some(isOpen)) return false;
      task.outcome = 'completed';
      for (const each of dependents) if (each.state === 'blocked' && isFree(each.after)) each.state = 'todo';
    }
    return true;
  }

  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 30 }), async (steps) => {
    const { root, attempt } = await newLedger({ caller: 'terminal' });
    const model = {};
    for (const each of steps) {
      const inputs = {
        add: { title: 'T', depends_on: each.after.length > 0 ? each.after : undefined },
        status: { state: each.state },
        complete: SIGNED,
        archive: { ...SIGNED, reason: 'No' },
      };
      expect((await attempt(each.name, { slug: each.slug, ...inputs[each.name] })).ok).toBe(apply(model, each));
      const { states, outcomes, ids } = readAsOriginal(root);
      expect({ ...states, ...outcomes }).toEqual(
        Object.fromEntries(Object.entries(model).map(([key, task]) => [key, task.outcome ?? task.state])),
      );
      expect(ids).toEqual(ids.map((_, index) => index + 1));
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
