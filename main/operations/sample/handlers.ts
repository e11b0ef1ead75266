import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from '../../fs/lock';
import { listRecent } from '../../repos/recent';
import { sampleFolder } from '../../repos/sample';
import type { Context, Handlers } from '../define';
import type { sampleOperations } from './contract';
import { makeSample } from './make';
import { removeSample } from './remove';

/** Long enough for a second click to wait until the first has made the sample. */
const WAIT_MS = 60_000;

async function changeSample<T>({ home, onWritten }: Context, change: () => Promise<T>): Promise<T> {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const result = await withLock(join(home, 'sample.lock'), change, { waitMs: WAIT_MS });
  for (const kind of ['repository-list', 'parked', 'messages'] as const) await onWritten?.({ kind });
  return result;
}

export const handlers: Handlers<typeof sampleOperations> = {
  'sample.add': (_input, context) =>
    changeSample(context, async () => {
      const root = join(sampleFolder(context.home), 'shop');
      // It is listed last, so one that is listed is whole.
      const isThere = existsSync(root) && listRecent(context.home).some((record) => record.root === root);
      if (!isThere) await makeSample(root, context);
      return { root, message: `The sample is in ${root}.` };
    }),

  'sample.remove': (_input, context) =>
    changeSample(context, async () => {
      const folder = sampleFolder(context.home);
      const message = existsSync(folder) ? 'Removed the sample.' : 'There is no sample.';
      await removeSample(folder, context);
      return { message };
    }),
};
