import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Journal, sessionFile } from '../../main/agents/sessions/journal';
import { tempFolder } from '../support/ledger';

it('keeps what another hook recorded when a prompt compacts the session', () => {
  const home = tempFolder();
  const open = () => new Journal(home, 'one', Date.now);
  const prompt = open();
  const start = open();
  start.set({ hostEnv: { PATH: '/opt/bin' } });
  start.save();

  prompt.set({ status: 'working' });
  prompt.compact();

  expect(open().session).toMatchObject({ status: 'working', hostEnv: { PATH: '/opt/bin' } });
  expect(
    readFileSync(sessionFile(home, 'one', 'jsonl'), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(1);
});
