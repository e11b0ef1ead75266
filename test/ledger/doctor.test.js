import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commitAll, filesIn, git, hasSamples, read, rewrite, samples, write } from '../support/folders';
import { readAsOriginal } from '../support/grammar';
import { acceptAsOwner, sampleLedger, SIGNED, taskOf, waitingPair } from '../support/ledger';

/** Runs `ours` and `theirs` on two branches, and merges them with real git. */
async function merged(ledger, ours, theirs, ...config) {
  const { root } = ledger;
  commitAll(root);
  git(root, 'checkout', '-b', 'theirs');
  await theirs();
  commitAll(root);
  git(root, 'checkout', 'main');
  await ours();
  commitAll(root);
  expect(() => git(root, ...config, 'merge', 'theirs')).toThrow();
}

describe.skipIf(!hasSamples)('on the original plugin’s ledgers', () => {
  it.each(['english', 'chinese', 'legacy', 'legacy-continued', 'empty', 'inconsistent'])(
    'finds in %s what the original finds, and writes nothing',
    async (name) => {
      const { root, run } = sampleLedger(name);
      const before = filesIn(root);
      const { errors, warningCount } = JSON.parse(read(join(samples, 'ledgers', name), 'expected.json')).doctor;

      const report = await run('doctor');

      expect(report.warns).toHaveLength(warningCount);
      expect(report.ok).toBe(errors.length === 0);
      for (const error of errors) {
        expect(
          report.problems.some(({ slug }) => JSON.stringify(error).includes(slug)),
          JSON.stringify(error),
        ).toBe(true);
      }
      expect(filesIn(root)).toEqual(before);
    },
  );
});

describe('after a merge', () => {
  it.each(['merge', 'diff3'])(
    'one command mends adds, moves, accepts and checkpoints (fault 19, %s style)',
    async (style) => {
      const ledger = await waitingPair();
      const { root, run } = ledger;
      await run('add', { slug: 'q', title: 'Q', status: 'review' });
      await run('edit', { slug: 'c', depends_on: ['p', 'q'] });
      await run('status', { slug: 'p', state: 'review' });
      const work = (slug, accepted, now) => async () => {
        await run('add', { slug, title: slug });
        await run('status', { slug, state: 'doing' });
        await acceptAsOwner(ledger, accepted);
        await run('checkpoint', { summary: `Goal of ${slug}` }, { now: () => now });
      };
      await merged(
        ledger,
        work('ours', 'p', Date.now()),
        work('theirs', 'q', Date.now() + 60_000),
        '-c',
        `merge.conflictStyle=${style}`,
      );

      const report = await run('doctor');
      expect(report.errors).toContainEqual(expect.stringMatching(/^_todo\/tasks\.md:\d+ has git conflict markers/));
      expect((await run('list')).tasks.map(({ slug }) => slug)).toEqual(['ours', 'theirs', 'c']);

      expect((await run('doctor', { fix: true, plan: report.plan })).errors).toEqual([]);
      const { states, ids } = readAsOriginal(root);
      expect(states).toEqual({ c: 'todo', ours: 'doing', theirs: 'doing' });
      expect(read(root, '_todo/context/now.md')).toMatch(/^## Current goal\n\nGoal of theirs\n/);
      expect(read(root, '_todo/context/log.md')).toMatch(/replaced this checkpoint:[^]*Goal of ours/);
      const second = ids.findIndex((id, index) => ids.indexOf(id) < index);
      expect((await run('context', { action: 'log', ref: `L${second + 1}` })).data.text).toContain('todo_add theirs');
    },
  );

  it('keeps both sides of a conflicted log', async () => {
    const ledger = await waitingPair();
    rmSync(join(ledger.root, '_todo/.gitattributes'));
    await merged(
      ledger,
      () => ledger.run('note', { note: 'ours' }),
      () => ledger.run('note', { note: 'theirs' }),
    );

    expect((await ledger.run('doctor', { fix: true })).ok).toBe(true);
    expect(read(ledger.root, '_todo/context/log.md')).toMatch(/\] ours\n- .* theirs\n/);
  });

  it('lists a conflicted task once, flags it and leaves it unwritten (fault 20)', async () => {
    const ledger = await waitingPair();
    const { root, run, attempt } = ledger;
    const move = (state) => () => run('status', { slug: 'p', state });
    await merged(ledger, move('doing'), move('review'));
    const conflicted = read(root, '_todo/tasks/p.md');

    expect(await run('context', { action: 'overview' })).toMatchObject({
      status: 'inconsistent',
      data: { tasks: { total: 2 } },
    });
    expect((await run('doctor', { fix: true })).errors).toEqual(['_todo/tasks/p.md:4 has git conflict markers']);
    expect((await attempt('status', { slug: 'p', state: 'todo' })).message).toContain('conflict markers');
    expect(read(root, '_todo/tasks/p.md')).toBe(conflicted);
    expect(read(root, '_todo/todo.md').match(/\] p$/gm)).toHaveLength(1);
  });
});

it('says that a deleted task is an error, and keeps its label when it repairs (fault 36)', async () => {
  const { root, run } = await waitingPair();
  rmSync(join(root, '_todo/tasks/c.md'));
  rewrite(root, '_todo/tasks.md', (text) => `${text}- [done] **z** — Typed by somebody\n`);
  expect((await run('doctor')).summary).toBe('FAILED  tasks=1 archived=0 queue=2, 3 errors');

  expect((await run('doctor', { fix: true })).ok).toBe(true);
  expect(read(root, '_todo/context/log.md')).toMatch(/\*\*c\*\* — C[^]*Typed by somebody/);
});

it('makes the very change that it showed, and keeps words typed into a row on one branch', async () => {
  const ledger = await waitingPair();
  const { root, run } = ledger;
  await run('add', { slug: 'q', title: 'Q' });
  await run('edit', { slug: 'c', depends_on: ['p', 'q'] });
  const ours = async () => {
    await run('complete', { slug: 'p', ...SIGNED });
    rewrite(root, '_todo/tasks.md', (text) => text.replace('— C →', '— C, but ask legal first →'));
  };
  await merged(ledger, ours, () => run('complete', { slug: 'q', ...SIGNED }));
  const before = filesIn(root);

  const { repairs, plan } = await run('doctor');
  const { repaired, ok } = await run('doctor', { fix: true, plan }, { now: () => Date.now() + 60_000 });

  const after = filesIn(root);
  const changed = Object.keys(after).filter((path) => after[path] !== before[path]);
  expect(repairs.map(({ file }) => file).sort()).toEqual(changed);
  expect(changed).toEqual(['_todo/context/log.md', '_todo/tasks.md', '_todo/tasks/c.md', '_todo/todo.md']);
  for (const { file, added } of repairs) {
    const newLines = after[file].split('\n').filter((line) => !before[file].split('\n').includes(line));
    expect(added).toEqual(newLines);
  }
  expect([repaired, ok]).toEqual([repairs, true]);
  expect(after['_todo/context/log.md']).toContain('ask legal first');
});

it('mends conflicted views with the next write', async () => {
  const ledger = await waitingPair();
  const add = (slug) => () => ledger.run('add', { slug, title: slug });
  await merged(ledger, add('a1'), add('a2'));
  await ledger.run('note', { note: 'Merged' });
  expect(Object.keys(readAsOriginal(ledger.root).states)).toEqual(['a1', 'a2', 'c', 'p']);
  expect(read(ledger.root, '_todo/context/log.md')).not.toContain('moved here');
});

it('rebuilds a lost index', async () => {
  const { root, run } = await waitingPair();
  const before = read(root, '_todo/tasks.md');
  write(root, '_todo/tasks.md', '');
  await run('doctor', { fix: true });
  expect(read(root, '_todo/tasks.md')).toBe(before);
});

it('keeps both files of a slug that is active and archived', async () => {
  const ledger = await waitingPair();
  const { root, run } = ledger;
  copyFileSync(join(root, '_todo/tasks/p.md'), join(root, 'p.md'));
  await run('complete', { slug: 'p', ...SIGNED });
  copyFileSync(join(root, 'p.md'), join(root, '_todo/tasks/p.md'));

  expect((await run('doctor', { fix: true })).errors).toEqual([
    '_todo/tasks/p.md:1 is active, but archived/p.md exists too',
  ]);
  expect([(await taskOf(ledger, 'p')).state, read(root, '_todo/archived/p.md')]).toEqual([
    'todo',
    expect.stringContaining('Close it'),
  ]);
});

it('prints a cycle made by an edit, and refuses a repair that was not the one shown', async () => {
  const { root, run, attempt } = await waitingPair();
  rewrite(root, '_todo/tasks/p.md', (text) => text.replace('files: []', '$&\ndepends_on: ["c"]'));
  rewrite(root, '_todo/todo.md', (text) => text.replace('[todo] p', '[doing] p'));
  const { errors, plan } = await run('doctor');
  expect(errors).toContain('_todo/tasks/c.md:7 is in a cycle: c → p → c; edit its depends_on');

  rewrite(root, '_todo/todo.md', (text) => text.replace('[blocked] c', '[doing] c'));
  expect((await attempt('doctor', { fix: true, plan })).code).toBe('changed');
});
