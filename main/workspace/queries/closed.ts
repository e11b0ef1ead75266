import type { Channel } from '../../ledger/states';
import { closedAt } from '../model/merge';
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
export async function closedTasks({ root: repo, checkouts, homesOf }: Repository): Promise<ClosedRow[]> {
  const rows: ClosedRow[] = [];
  for (const checkout of checkouts) {
    const { root, branch, reading } = checkout;
    await forEachPaced(reading?.archiveChecks.keys() ?? [], (slug) => {
      const archive = homesOf(slug).includes(checkout) ? reading?.archive(slug) : undefined;
      if (!archive) return;
      const { label, completed, signedVia: via } = archive;
      const at = closedAt(archive);
      rows.push({ root, repo, slug, label, branch: root === repo ? undefined : branch, at, completed, via });
    });
  }
  return rows.sort((a, b) => b.at - a.at);
}
