import { readPatches } from '../../review/patches';
import { readDiffs, readReview } from '../../review/review';
import { uncommittedSignoffs } from '../../review/uncommitted-signoffs';
import type { Handlers } from '../define';
import type { workOperations } from './contract';
import { openReviewed } from './open-reviewed';

const USUAL_CONTEXT = 3;

export const handlers: Handlers<typeof workOperations> = {
  async diff(input, context) {
    return readPatches(await openReviewed(input, context), input.sinceReview ? 'since-review' : 'whole');
  },
  'panel.work': async (input, context) => readReview(await openReviewed(input, context), input.scope ?? 'whole'),
  'panel.uncommitted': ({ root }) => uncommittedSignoffs(root),
  async 'panel.diff'(input, context) {
    const request = { scope: input.scope ?? 'whole', paths: input.paths, context: input.context ?? USUAL_CONTEXT };
    return readDiffs(await openReviewed(input, context), request);
  },
};
