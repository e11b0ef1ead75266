import { commitLedger } from '../../ledger/commit';
import { openLedger } from '../../ledger/find';
import { ledgerIn } from '../../ledger/locate';
import { count } from '../../text/format';
import { message, wordMessage } from '../../text/message';
import type { Handlers } from '../define';
import type { commitOperations } from './contract';

export const handlers: Handlers<typeof commitOperations> = {
  async commit(input, context) {
    // The panel can name a worktree whose own copy holds a sign-off.
    const named = context.caller === 'panel' && input.root ? ledgerIn(input.root) : undefined;
    const ledger = named ?? (await openLedger(input.root, context));
    const outcome = await commitLedger(ledger, input.message ?? wordMessage(message('commit.usual-message')), context);
    const { commit, branch, checkout, files } = outcome;
    const report = commit
      ? `Committed ${count(files.length, 'ledger file')} as ${commit.slice(0, 7)} on ${branch}, in ${checkout}.`
      : wordMessage(message('commit.nothing'));
    return { root: ledger.root, ...outcome, message: report };
  },
};
