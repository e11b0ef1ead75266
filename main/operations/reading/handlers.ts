import { holderLookup } from '../../agents/sessions/holders';
import { failedEnvelope } from '../../ledger/context/envelope';
import { readContext } from '../../ledger/context/read';
import { openLedger, openTaskLedger } from '../../ledger/find';
import { listTasks, urgentFirst } from '../../ledger/listing';
import { describeProblem } from '../../ledger/problem';
import { showTask } from '../../ledger/show';
import { snapshotText } from '../../ledger/snapshot';
import { readSettings } from '../../settings/settings';
import { explainMessage } from '../../text/message';
import { isRefusal } from '../../text/refusal';
import type { Handlers } from '../define';
import type { readingOperations } from './contract';

export const handlers: Handlers<typeof readingOperations> = {
  async list(input, context) {
    const ledger = await openLedger(input.root, context);
    const { rows, heads, problems } = listTasks(ledger);
    const seen = holderLookup(context.home, context.now());
    const wanted = input.status ? rows.filter(({ state }) => state === input.status) : rows;
    return {
      root: ledger.root,
      tasks: urgentFirst(wanted).map((row) => {
        const head = heads.get(row.slug);
        return { ...row, branch: head?.branch, holder: seen(head?.holder) };
      }),
      problems: problems.map((problem) => describeProblem(ledger, problem)),
    };
  },

  async show(input, context) {
    const shown = showTask(await openTaskLedger(input, context), input.slug);
    const seen = holderLookup(context.home, context.now());
    return { ...shown, holder: shown.archive ? undefined : seen(shown.task.holder) };
  },

  async snapshot(input, context) {
    const ledger = await openLedger(input.root, context);
    const { snapshotCharacters } = readSettings(context.home);
    return { root: ledger.root, snapshot: snapshotText(ledger, context.now(), snapshotCharacters) };
  },

  async context(input, context) {
    let ledger;
    try {
      ledger = await openLedger(input.root, context);
      return readContext(ledger, input, context.now());
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const text = context.advice ? explainMessage(error.reason, context.advice) : error.message;
      return failedEnvelope(input.action, ledger?.root, error.code, text);
    }
  },
};
