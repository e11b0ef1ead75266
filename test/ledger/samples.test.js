import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { entryLine } from '../../main/ledger/format/task';
import { ledgerIn } from '../../main/ledger/locate';
import { filesIn, hasSamples, read, samples } from '../support/folders';
import { sampleLedger } from '../support/ledger';

const names = ['english', 'chinese', 'legacy', 'legacy-continued', 'empty', 'accept/before', 'accept/after'];
const folderOf = (name) => join(samples, 'ledgers', name);
const expectedOf = (name) => JSON.parse(read(folderOf(name), 'expected.json'));

describe.skipIf(!hasSamples)('ledgers written by the original plugin', () => {
  it.each(names)('reads %s', (name) => {
    const ledger = ledgerIn(folderOf(name));
    const expected = expectedOf(name);

    expect(ledger.name).toBe(expected.dir);
    expect(ledger.language()).toBe(expected.language);
    expect(ledger.slugs()).toEqual(expected.tasks.map(({ slug }) => slug).sort());
    expect(ledger.rows('queue').map(({ slug }) => slug)).toEqual(expected.queue);
    expect(ledger.rows('index')).toMatchObject(
      expected.tasks.map(({ slug, state, label }) => ({ slug, state, label })),
    );
    for (const each of expected.tasks) {
      const task = ledger.task(each.slug);
      expect({ ...task, lastProgress: task.lastProgress && entryLine(task.lastProgress) }).toMatchObject({
        state: each.fileState,
        title: each.title,
        label: each.label,
        updated: each.updated,
        files: each.files,
        dependsOn: each.depends_on,
        blockerCause: each.blocker_cause ?? undefined,
        lastProgress: each.lastProgress ?? undefined,
        lastBlocker: each.lastBlocker ?? undefined,
        fault: undefined,
      });
    }
    expect(ledger.archives()).toMatchObject(
      expected.archived.map(({ slug, outcome, outcomeText, completedOn, evidence, signoff, leftOver }) => ({
        slug,
        completed: outcome === 'completed',
        delivery: { outcome: outcomeText, completedOn, evidence, signoff, leftOver },
      })),
    );
    const log = ledger.log();
    expect([log.total, log.highestId + 1]).toEqual([expected.log.total, expected.log.nextId]);
    expect([log.slice(0, 1)[0], log.slice(-1)[0]]).toMatchObject([expected.log.first, expected.log.last]);
    expect(ledger.checkpoint()).toMatchObject(expected.checkpoint);
  });

  it('accepts a task with the same bytes, apart from the keys that Ledgerbar adds', async () => {
    const { slug, at, unblocked } = expectedOf('accept/after').operation;
    const { root, run } = sampleLedger('accept/before', { caller: 'panel', now: () => Date.parse(at) });

    const { released } = await run('accept', { slug, version: ledgerIn(root).task(slug).version });

    expect(released).toEqual(unblocked);
    expect(ledgerIn(root).archive(slug)).toMatchObject({ signedVia: 'panel', statusAt: Date.parse(at) });
    const written = Object.entries(filesIn(join(root, '_todo')));
    const withoutOurKeys = written.map(([path, text]) => [path, text.replace(/^(status_at|signed_via): .*\n/gm, '')]);
    expect(Object.fromEntries(withoutOurKeys)).toEqual(filesIn(join(folderOf('accept/after'), '_todo')));
  });
});
