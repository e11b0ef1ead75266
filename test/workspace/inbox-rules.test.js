import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commitAll, git, rewrite, write } from '../support/folders';
import { SIGNED, tempFolder } from '../support/ledger';
import { originalLedger } from '../support/original-ledgers';

/** A ledger whose task files give only days. Its log has `tides` entering review, and nothing on `buoys`. */
async function listedLedger() {
  const ledger = originalLedger('english', { home: tempFolder(), env: { HOME: tempFolder() } });
  await ledger.run('repos.add', { path: ledger.root });
  return { ...ledger, inboxAt: (time) => ledger.run('inbox', {}, { now: () => Date.parse(time) }) };
}

describe('the time at which a task entered its state', () => {
  it('comes from the log when the task file gives only the day', async () => {
    const { inboxAt } = await listedLedger();
    const { review } = await inboxAt('2026-02-11T00:00Z');
    expect(review).toMatchObject([{ slug: 'tides', since: { at: Date.parse('2026-02-10T14:05Z'), isExact: true } }]);
  });

  it('is only a day when the file was changed after the log’s entry', async () => {
    const { root, inboxAt } = await listedLedger();
    rewrite(root, '_todo/tasks/tides.md', (text) => text.replace('updated: "2026-02-10"', 'updated: "2026-02-11"'));
    const { review } = await inboxAt('2026-02-12T00:00Z');
    expect(review).toMatchObject([{ since: { at: Date.parse('2026-02-11'), isExact: false } }]);
  });

  it('counts from the end of the day, if only the day is known', async () => {
    const { root, inboxAt } = await listedLedger();
    // A Monday, so that no weekend comes into it.
    rewrite(root, '_todo/tasks/buoys.md', (text) => text.replace('2026-02-11', '2026-02-16'));
    const isStalledAt = async (time) => (await inboxAt(time)).stale.some(({ reason }) => reason === 'stalled');
    expect([await isStalledAt('2026-02-18T23:00Z'), await isStalledAt('2026-02-19T01:00Z')]).toEqual([false, true]);
  });
});

it.each([
  ['hides a worktree’s copy of the same task', 'Tidy up', []],
  ['does not hide another task that a worktree gave the same slug', 'Something else', ['Something else']],
])('an archive %s', async (_, title, labels) => {
  const { root, run, inboxAt } = await listedLedger();
  commitAll(root);
  const worktree = join(tempFolder(), 'feature');
  git(root, 'worktree', 'add', worktree);
  const front = `slug: "tidy"\ntitle: "${title}"\nstatus: "review"\nupdated: "2026-02-11"\nfiles: []`;
  await run('add', { slug: 'tidy', title: 'Tidy up' });
  await run('complete', { slug: 'tidy', ...SIGNED });
  write(worktree, '_todo/tasks/tidy.md', `---\n${front}\n---\n# ${title}\n`);

  const { review } = await inboxAt('2026-02-12T00:00Z');

  expect(review.filter(({ slug }) => slug === 'tidy').map(({ label }) => label)).toEqual(labels);
});
