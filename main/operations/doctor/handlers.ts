import { digest } from '../../fs/digest';
import { refusal, unlessRefused } from '../../text/refusal';
import { count } from '../../text/format';
import { type Repair, repairLedger } from '../../ledger/changes/repair';
import { diagnose } from '../../ledger/doctor';
import { Ledger } from '../../ledger/ledger';
import { describeProblem } from '../../ledger/problem';
import { realConflicts } from '../../ledger/real-conflicts';
import { ledgerIn } from '../../ledger/locate';
import { hasConflicts } from '../../ledger/task-conflicts';
import { hasUnfinishedChange } from '../../ledger/unfinished';
import { Draft } from '../../ledger/draft';
import { openLedger } from '../../ledger/find';
import { writeLedger } from '../change-ledger';
import type { Context, Handlers } from '../define';
import type { doctorOperations } from './contract';
import { message, wordMessage } from '../../text/message';

/** Names a repair that was shown, and the time that it writes, so that the change made is that one to the byte. */
const planOf = (repairs: Repair[], time: number) => `${time}-${digest(JSON.stringify(repairs))}`;

function unfinishedChange({ name }: Ledger): Repair[] {
  const reason = message('repair.unfinished');
  return [{ file: name, reason, description: wordMessage(reason), removed: [], added: [] }];
}

/** What `fix` would do, worked out on a draft that is never committed. */
function preview(ledger: Ledger, now: number): Repair[] {
  if (hasUnfinishedChange(ledger)) return unfinishedChange(ledger);
  // A file that stands in the way is among the problems.
  return unlessRefused(() => repairLedger(new Draft(ledger, now))) ?? [];
}

async function fix(ledger: Ledger, plan: string | undefined, context: Context): Promise<Repair[]> {
  const settled = hasUnfinishedChange(ledger) ? unfinishedChange(ledger) : [];
  const time = Number(/^\d{1,13}(?=-)/.exec(plan ?? '')?.[0] ?? context.now());
  const { repairs } = await writeLedger(ledger, { ...context, now: () => time }, (draft) => {
    // Taking the lock has settled that operation. What else is due could not be shown before.
    if (plan === planOf(settled, time)) return { repairs: [] };
    const made = repairLedger(draft);
    if (plan !== undefined && plan !== planOf(made, time)) {
      throw refusal('input.repair-outdated');
    }
    return { repairs: made };
  });
  return [...settled, ...repairs];
}

/**
 * The repository's ledger, as a rule. But a merge or a rebase in a worktree leaves its conflicts in that worktree's own
 * copy, and the panel names the very checkout in which it found a problem.
 */
async function ledgerToCheck(root: string | undefined, context: Context): Promise<Ledger> {
  const shared = await openLedger(root, context);
  const copy = shared.askedFrom === shared.root ? undefined : unlessRefused(() => ledgerIn(shared.askedFrom));
  return copy && (context.caller === 'panel' || unlessRefused(() => hasConflicts(copy))) ? copy : shared;
}

async function doctor(input: { root?: string; fix?: boolean; plan?: string }, context: Context) {
  const ledger = await ledgerToCheck(input.root, context);
  const repaired = input.fix ? await fix(ledger, input.plan, context) : [];
  const current = new Ledger(ledger.root, ledger.name);
  const { problems, warnings, inReview, counts } = diagnose(current);
  const ok = problems.length === 0;
  const now = context.now();
  const repairs = ok || input.fix ? [] : preview(ledger, now);
  const totals = `tasks=${counts.tasks} archived=${counts.archived} queue=${counts.queue}`;
  return {
    root: ledger.root,
    ok,
    summary: ok ? `OK  ${totals}, no errors` : `FAILED  ${totals}, ${count(problems.length, 'error')}`,
    errors: problems.map((problem) => describeProblem(ledger, problem)),
    warns: [
      ...warnings.map((warning) => describeProblem(ledger, warning)),
      ...inReview.map((slug) => `${slug} is waiting for the owner's review`),
    ],
    problems: problems.map((problem) => ({ ...problem, file: ledger.shown(problem.file) })),
    conflicts: realConflicts(current, problems),
    repaired,
    repairs,
    plan: repairs.length > 0 ? planOf(repairs, now) : undefined,
  };
}

export const handlers: Handlers<typeof doctorOperations> = { doctor };
