import type { Channel } from '../../ledger/states';
import { closedAt, isHiddenBy } from '../model/merge';
import { forEachPaced } from '../../fs/pace';
import type { Repository } from '../model/repository';
import type { TaskAddress } from '../model/types';

export interface ClosedRow extends TaskAddress {
  label: string;
  branch?: string;
  at: number;
  completed: boolean;
  /** Undefined when nothing says how the sign-off arrived. */
  via?: Channel;
}

/** A repository's closed tasks, newest first, each once however many checkouts hold it. */
export async function closedTasks({ root: repo, checkouts }: Repository): Promise<ClosedRow[]> {
  const newest = new Map<string, ClosedRow>();
  for (const { root, branch, reading } of checkouts) {
    await forEachPaced(reading?.archiveChecks.keys() ?? [], (slug) => {
      const archive = reading?.archive(slug);
      if (!archive) return;
      const copies = checkouts.flatMap((other) => (other.root === root ? [] : (other.tasks.get(slug) ?? [])));
      if (copies.some((task) => task.title === archive.title && !isHiddenBy(archive, task))) return;
      const key = `${slug}\n${archive.title}`;
      const at = closedAt(archive);
      if ((newest.get(key)?.at ?? -1) >= at) return;
      const { label, completed, signedVia: via } = archive;
      newest.set(key, { root, repo, slug, label, branch: root === repo ? undefined : branch, at, completed, via });
    });
  }
  return [...newest.values()].sort((a, b) => b.at - a.at);
}
