import { sourceKey } from '../../ledger/format/source-key';
import { findSources } from '../../sources/find';
import { readSource } from '../../sources/read';
import { sourceWaitsOf } from '../../workspace/queries/source-waits';
import type { Handlers } from '../define';
import { isPlan } from '../import/candidates';
import { followItems } from '../import/tracked';
import { openWorkspace } from '../open-workspace';
import type { sourceViewOperations } from './contract';
import { changeDismissals } from './dismissals';
import { trackingIn } from './tracking';

export const handlers: Handlers<typeof sourceViewOperations> = {
  'sources.summaries': async ({ root }, context) =>
    (await openWorkspace(context)).require(root).repository.sourceList.sources,

  'sources.waiting': async (_input, context) => sourceWaitsOf((await openWorkspace(context)).repositories),

  'sources.open'({ root, path }) {
    const file = findSources(root).find((each) => each.path === path);
    if (!file) return {};
    const source = readSource(root, file);
    const tracking = followItems(trackingIn(root), [source]);
    const taskFor = (id?: string) => tracking.get(sourceKey({ path, id }))?.[0]?.slug;
    const items = source.items.map((item) => ({ ...item, trackedBy: taskFor(item.id) }));
    return { source: { ...source, items, isPlan: isPlan(source), trackedBy: taskFor() } };
  },

  async 'sources.dismiss'({ root, ref, mark }, context) {
    await changeDismissals(root, (all) => [...all.filter((each) => each.ref !== ref), { ref, mark }], context);
    return { ref };
  },

  async 'sources.restore'({ root, ref }, context) {
    await changeDismissals(root, (all) => all.filter((each) => each.ref !== ref), context);
    return { ref };
  },
};
