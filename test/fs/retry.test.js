import { expect, it } from 'vitest';
import { ChangedMeanwhile, retryIfChanged } from '../../main/fs/retry';
import { message } from '../../main/text/message';
import { Refusal } from '../../main/text/refusal';

const reason = message('files.keeps-changing', { path: 'a.md' });

it.each([
  ['until the files hold still', ChangedMeanwhile, 2, { attempts: 3, result: 'made' }],
  ['only so often', ChangedMeanwhile, 9, { attempts: 4, result: 'changed' }],
  ['after no other refusal', Refusal, 9, { attempts: 1, result: 'changed' }],
])('tries again %s', async (_name, Failure, failures, expected) => {
  let attempts = 0;
  function attempt() {
    attempts++;
    if (attempts <= failures) throw new Failure(reason);
    return 'made';
  }
  const result = await retryIfChanged(attempt, 4).catch((error) => error.code);
  expect({ attempts, result }).toEqual(expected);
});
