import { expect, it } from 'vitest';
import { readLastScan } from '../../main/parked/scan/last-scan';
import { wordMessage } from '../../main/text/message';
import { write } from '../support/folders';
import { tempFolder } from '../support/ledger';

it.each([
  ['this version', { id: 'parked.claude-timed-out' }, 'claude 运行超时。'],
  ['version 0.1.0', undefined, '出现意外错误（claude timed out.）'],
  ['a version with other messages', { id: 'parked.from-the-future' }, '出现意外错误（claude timed out.）'],
])('words the failure of a scan that %s stored', (_version, reason, chinese) => {
  const home = tempFolder();
  write(home, 'last-scan.json', JSON.stringify({ at: 1, added: 0, settled: 0, error: 'claude timed out.', reason }));

  expect(wordMessage(readLastScan(home).reason, 'zh')).toBe(chinese);
});
