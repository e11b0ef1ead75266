import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { addNote } from '../../main/ledger/changes/note';
import { changeLedger } from '../../main/ledger/write';
import { ledgerIn } from '../../main/ledger/locate';
import { copyFiles, filesIn, read } from '../support/folders';
import { readAsOriginal } from '../support/grammar';
import { newLedger, SIGNED, tempFolder, waitingPair } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';
import { bin, helper, ledgerbar, node, start, startCommands, times } from '../support/processes';

const inParallel = async (root, count, commandsOf) => {
  const results = await Promise.all(times(count, (worker) => startCommands(root, commandsOf(worker)).done));
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(times(count, () => [0, '']));
};

describe('concurrent writers (faults 1 and 2)', () => {
  it('store all of 8 × 50 adds', async () => {
    const { root } = await newLedger();
    await inParallel(root, 8, (worker) => times(50, (index) => ['add', `w${worker}-${index}`, 'Task']));

    const { states, ids } = readAsOriginal(root);
    expect([Object.keys(states).length, ids]).toEqual([400, times(401, (index) => index + 1)]);
  });

  it('store all of 8 × 25 notes on one task', async () => {
    const { root, run } = await waitingPair();
    await inParallel(root, 8, (worker) => times(25, (index) => ['note', `n${worker}-${index}`, '--slug', 'p']));

    expect(new Set((await run('show', { slug: 'p' })).body.progress.map(({ text }) => text)).size).toBe(200);
    expect(new Set(readAsOriginal(root).ids).size).toBe(203);
  });

  it('let exactly one claim a task', async () => {
    const { root } = await waitingPair();
    for (let round = 0; round < 5; round++) {
      const claims = await Promise.all(times(2, () => ledgerbar(root, 'status', 'p', 'doing', '--from', 'todo')));
      expect(claims.map(({ code }) => code).sort()).toEqual([0, 1]);
      await ledgerbar(root, 'status', 'p', 'todo');
    }
  });

  it('keep what a program that takes no lock wrote meanwhile', async () => {
    const { root } = await waitingPair();
    let attempts = 0;
    await changeLedger(ledgerIn(root), { now: Date.now }, (draft) => {
      addNote(draft, { slug: 'p', note: 'Ours' });
      if (attempts++ === 0) appendFileSync(join(root, '_todo/tasks/p.md'), 'Theirs\n');
    });
    expect(read(root, '_todo/tasks/p.md')).toMatch(/Ours[^]*Theirs/);
  });

  it('repeat no log id after such a program wrote only the log', async () => {
    const { root } = await waitingPair();
    let attempts = 0;
    const meddle = () => appendFileSync(join(root, '_todo/context/log.md'), '- 2026-03-02 12:00:00 [#4] Theirs\n');
    await changeLedger(ledgerIn(root), { now: Date.now }, (draft) => {
      addNote(draft, { slug: 'p', note: 'Ours' });
      const finish = draft.finish.bind(draft);
      draft.finish = () => {
        const planned = finish();
        if (attempts++ === 0) meddle();
        return planned;
      };
    });
    expect(readAsOriginal(root).ids).toEqual([1, 2, 3, 4, 5]);
    expect(read(root, '_todo/tasks/p.md').match(/Ours/g)).toHaveLength(1);
  });
});

/** The files with times and our own later note left out, so that two runs can be compared. */
const essence = (root) =>
  Object.fromEntries(
    Object.entries(filesIn(root)).map(([path, text]) => [
      path,
      text.replace(/^.*\] after\n/m, '').replace(/\d{4}-\d\d-\d\d([ T][\d:.]+)?/g, ''),
    ]),
  );

describe.skipIf(process.platform === 'win32')('a crash (fault 3)', () => {
  const signed = ['--evidence', 'e', '--signoff', 's'];
  it.each([
    ['add', 'a', 'A', '--language', 'zh'],
    ['describe', 'p', 'New label'],
    ['edit', 'c', '--depends-on', ''],
    ['status', 'p', 'doing'],
    ['note', 'A note', '--slug', 'p', '--state', 'todo'],
    ['checkpoint', 'Here'],
    ['complete', 'p', ...signed],
    ['archive', 'c', '--reason', 'r', ...signed],
    ['remove', 'c', '--reason', 'r'],
    ['send-back', 'p', 'Again'],
    ['reopen', 'old'],
  ])('at any step of %s leaves all of it or none', async (...command) => {
    const { root: template, run } = await waitingPair();
    await run('status', { slug: 'p', state: 'review' });
    await run('add', { slug: 'old', title: 'Old' });
    await run('complete', { slug: 'old', ...SIGNED });
    // Only the owner can reopen a task.
    const program = [...(command[0] === 'reopen' ? ['-r', helper('at-terminal.cjs')] : []), bin(), ...command];
    const whole = copyFiles(template, tempFolder());
    await node(program, { cwd: whole });
    const outcomes = new Set();

    for (let step = 1, code = null; code === null; step++) {
      const ledger = ledgerAt(copyFiles(template, tempFolder()));
      await ledger.run('list');
      ({ code } = await node(['-r', helper('crash-at.cjs'), ...program], {
        cwd: ledger.root,
        env: { CRASH_AT: step },
      }));
      const emptied = Object.entries(filesIn(ledger.root)).filter(([path, text]) => path.endsWith('.md') && !text);
      expect(emptied).toEqual([]);
      await ledger.run('note', { note: 'after' }, { waitMs: 1000 });

      expect([essence(template), essence(whole)], `step ${step}`).toContainEqual(essence(ledger.root));
      expect((await ledger.run('doctor')).errors).toEqual([]);
      outcomes.add(JSON.stringify(essence(ledger.root)));
    }
    expect(outcomes.size).toBe(2);
  });

  it('half-way is reported by doctor, which can finish it', async () => {
    const { root: template } = await waitingPair();
    let ledger;
    for (let step = 8; !ledger || !filesIn(ledger.root)['_todo/archived/p.md']; step++) {
      ledger = ledgerAt(copyFiles(template, tempFolder()));
      await node(['-r', helper('crash-at.cjs'), bin(), 'complete', 'p', ...signed], {
        cwd: ledger.root,
        env: { CRASH_AT: step },
      });
    }
    const { errors, plan } = await ledger.run('doctor');
    expect(errors).toContainEqual(expect.stringContaining('half-finished operation'));
    expect((await ledger.run('doctor', { fix: true, plan })).errors).toEqual([]);
  });

  it('by 100 SIGKILLs loses nothing that was acknowledged', { timeout: 180_000 }, async () => {
    const { root, run } = await newLedger();
    for (let round = 0; round < 100; round++) {
      const cycle = (slug) => [
        ['add', slug, 'T'],
        ['status', slug, 'review'],
        ['note', 'N', '--slug', slug],
        ['complete', slug, ...signed],
      ];
      const { child, done } = startCommands(root, times(200, (index) => cycle(`r${round}-${index}`)).flat());
      await once(child.stdout, 'data');
      await sleep((round * 7) % 23);
      child.kill('SIGKILL');
      const { stdout } = await done;
      await run('note', { note: 'after' }, { waitMs: 1000 });

      const { states, outcomes } = readAsOriginal(root);
      for (const [, slug] of stdout.matchAll(/^Added (\S+)/gm)) expect(states[slug] ?? outcomes[slug]).toBeDefined();
      for (const [, slug] of stdout.matchAll(/^Completed (\S+):/gm)) expect(outcomes[slug]).toBe('completed');
      expect((await run('doctor')).errors).toEqual([]);
    }
  });
});

// A real file system of a few pages, in a mount namespace of its own.
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0;

it
  .skipIf(!canMount)
  .each([
    ...[0, 1, 2, 3, 4].map((pages) => [
      `full but for ${pages} pages`,
      `cat /dev/zero > fill; truncate -s -${pages * 4096} fill`,
      'the disk is full',
    ]),
    ['read-only', 'mount -o remount,ro .', 'the disk is read-only'],
  ])('a disk that is %s gives a clear error and leaves the ledger as it was', async (_, spoil, cause) => {
  const { root } = await waitingPair();
  const script = `mount -t tmpfs -o size=256k none "$1" && cd "$1" && cp -r "$2/_todo" . && { ${spoil}; } 2>/dev/null
    "$3" "$4" complete p --evidence e --signoff s; echo "exit $?"; diff -r -x .ledgerbar "$2/_todo" _todo`;

  const { stdout, stderr } = await start('unshare', [
    '-rm',
    'sh',
    '-c',
    script,
    'sh',
    tempFolder(),
    root,
    process.execPath,
    bin(),
  ]).done;

  expect([stdout, stderr]).toEqual(['exit 1\n', expect.stringContaining(cause)]);
});
