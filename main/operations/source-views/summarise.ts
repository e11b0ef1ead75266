import { forEachPaced } from '../../fs/pace';
import { parseSourceKey } from '../../ledger/format/source-key';
import { findSources } from '../../sources/find';
import { readSource } from '../../sources/read';
import { canAwaitPerson, hasContent } from '../../sources/tools';
import { hasWaits, type SourceSummary } from '../../workspace/model/source-list';
import type { Workspace } from '../../workspace/model/workspace';
import { notWaitingIn, summaryOf } from '../../workspace/queries/source-summaries';
import type { SourceQuestion } from '../../workspace/watch/watch-sources';
import type { Context } from '../define';
import { followItems } from '../import/tracked';
import { changeDismissals } from './dismissals';
import { trackingIn } from './tracking';

/** For the app's worker. It also ends the dismissal of whatever has stopped waiting, so that its next wait is listed. */
export async function summariseSources({ root, files, dismissed }: SourceQuestion, context: Context) {
  const summaries: SourceSummary[] = [];
  const ended = new Set<string>();
  await forEachPaced(files, (file) => {
    const source = readSource(root, file);
    if (hasContent(source)) summaries.push(summaryOf(source));
    if (dismissed.length === 0) return;
    for (const ref of notWaitingIn(source)) if (dismissed.includes(ref)) ended.add(ref);
  });
  if (ended.size > 0) await changeDismissals(root, (all) => all.filter(({ ref }) => !ended.has(ref)), context);
  return summaries;
}

export function trackedRefs(root: string): string[] {
  const tracking = trackingIn(root);
  const paths = new Set([...tracking.keys()].map((key) => parseSourceKey(key).path));
  const files = findSources(root).filter(({ path }) => paths.has(path));
  const sources = files.map((file) => readSource(root, file));
  return [...followItems(tracking, sources).keys()];
}

/** For the inbox of a workspace that nothing keeps current. */
export function readWaitingSources(workspace: Workspace): void {
  for (const repository of workspace.repositories) {
    const { root } = repository;
    const sources = findSources(root)
      .filter(canAwaitPerson)
      .map((file) => readSource(root, file))
      .filter(hasContent)
      .map(summaryOf);
    workspace.setSources(repository, { sources, tracked: hasWaits(sources) ? trackedRefs(root) : [] });
  }
}
