import { openTaskLedger } from '../../ledger/find';
import { showTask } from '../../ledger/show';
import { readFileDiff } from '../../review/file-diff';
import { uncommittedSignoffs } from '../../review/uncommitted-signoffs';
import { readWork } from '../../review/work';
import type { Context, Handlers } from '../define';
import type { workOperations } from './contract';

async function sourceOf(input: { root: string; slug: string }, context: Context) {
  const ledger = await openTaskLedger(input, context);
  const { task, body } = showTask(ledger, input.slug);
  const { startCommit, branch, worktree } = task;
  const isInReview = task.state === 'review';
  return {
    root: ledger.root,
    ledgerFolder: ledger.folder,
    files: body.files,
    startCommit,
    branch,
    worktree,
    isInReview,
  };
}

export const handlers: Handlers<typeof workOperations> = {
  'panel.work': async (input, context) => readWork(await sourceOf(input, context)),
  'panel.uncommitted': ({ root }) => uncommittedSignoffs(root),
  'panel.diff': async (input, context) => readFileDiff(await sourceOf(input, context), input.path),
};
