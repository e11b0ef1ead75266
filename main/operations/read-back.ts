import type { Workspace } from '../workspace/model/workspace';
import type { Written } from './define';

/** An `onWritten` that brings a live view up to date, without waiting for its watchers. */
export function readBack(workspace: Workspace): (written: Written) => Promise<void> {
  return (written) => {
    if (written.kind === 'ledger') return workspace.readWritten(written.root, written.paths);
    if (written.kind === 'messages') return Promise.resolve(workspace.readMessages());
    return written.kind === 'parked' ? workspace.readParked('everything') : workspace.readList();
  };
}
