import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fingerprint } from '../../main/fs/digest';
import { checkoutOf } from '../../main/git/checkout';
import { EditLog } from '../../main/review/edits/log';
import { pruneStores } from '../../main/review/store/prune';
import { MAX_STORED_BYTES, storesFolder } from '../../main/review/store/store';
import { DAY_MS, HOUR_MS } from '../../main/text/format';
import { agentIn, repositoryWith } from '../support/agents-at-work';
import { filesIn, git, write } from '../support/folders';
import { tempFolder } from '../support/ledger';

async function atWork() {
  const repository = await repositoryWith({});
  const agent = await agentIn(repository, 'first');
  await agent.start('a');
  const log = EditLog.of(repository.home, checkoutOf(repository.root));
  const stored = () => Object.values(filesIn(storesFolder(repository.home))).join('\n');
  const edits = () => log.entriesSince(0).filter(({ kind }) => kind === 'edit');
  return { ...repository, agent, store: log.store, stored, edits };
}

it('stores no text of an edit, and lets an ignored file’s fingerprints go at the end of a turn', async () => {
  const { agent, clock, stored } = await atWork();
  await agent.write('.env', 'TOKEN=secret\n');
  await agent.write('code.ts', 'some code\n');
  expect(stored()).not.toMatch(/secret|some code/);
  clock.time += 2 * HOUR_MS;
  await agent.send('Stop');
  expect(stored()).toContain(fingerprint('some code'));
  expect(stored()).not.toContain(fingerprint('TOKEN=secret'));
});

it.skipIf(process.platform === 'win32')('is for the user alone', async () => {
  const { agent, home } = await atWork();
  await agent.write('code.ts', 'code\n');
  const folder = storesFolder(home);
  const modes = ['', ...readdirSync(folder, { recursive: true })].map((name) => statSync(join(folder, name)).mode);
  expect(new Set(modes.map((mode) => mode & 0o777))).toEqual(new Set([0o700, 0o600]));
});

it('names a file over the size limit, and stores nothing of it', async () => {
  const { agent, store, edits } = await atWork();
  const large = 'x'.repeat(MAX_STORED_BYTES + 1);
  await agent.write('large.txt', large);
  expect(edits().map(({ path, after }) => [path, after])).toEqual([['large.txt', undefined]]);
  expect(store.put(large)).toBeUndefined();
});

it('records nothing of a refused call, or of a repository without a ledger', async () => {
  const { agent, home, stored, edits } = await atWork();
  const elsewhere = tempFolder();
  git(elsewhere, 'init');
  await agent.begin('Write', { file_path: '_todo/todo.md', content: 'refused\n' });
  const file_path = join(elsewhere, 'code.ts');
  await agent.call('Write', { file_path, content: 'code\n' }, () => write(elsewhere, 'code.ts', 'code\n'));
  expect(edits()).toEqual([]);
  expect(stored()).not.toContain(fingerprint('refused'));
  expect(readdirSync(storesFolder(home))).toHaveLength(1);
});

it('lets the agent carry on when it cannot be written', async () => {
  const { agent, home } = await atWork();
  rmSync(storesFolder(home), { recursive: true });
  write(home, 'review', 'in the way');
  await expect(agent.write('code.ts', 'code\n')).resolves.toBeUndefined();
  await expect(agent.send('Stop')).resolves.toBeUndefined();
});

it('prunes what has expired and what nothing holds', async () => {
  const { agent, home, now, store, edits } = await atWork();
  await agent.write('code.ts', 'code\n');
  const hashes = [store.put('loose'), store.put('closed'), edits()[0].after, store.put('open')];
  store.hold('closed', { hashes: [hashes[1]], until: now() + 2 * DAY_MS });
  store.hold('open', { hashes: [hashes[3]] });
  const counts = [];
  for (const days of [0, 1, 3, 91, 181]) {
    await pruneStores(home, now() + days * DAY_MS);
    counts.push(hashes.findLastIndex((hash) => !store.get(hash)) + 1);
  }
  expect(counts).toEqual([0, 1, 2, 3, 4]);
});

it('gives up edits before rounds when it is full', async () => {
  const { agent, home, now, store, edits } = await atWork();
  const round = store.put('r'.repeat(5000));
  store.hold('round', { hashes: [round] });
  await agent.write('code.ts', 'line\n'.repeat(300));
  const [{ after }] = edits();
  await pruneStores(home, now() + HOUR_MS, 8000);
  expect([round, after].map((hash) => store.get(hash) !== undefined)).toEqual([true, false]);
});
