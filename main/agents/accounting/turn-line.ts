import { paths } from '../../ledger/layout';
import { ledgerIn } from '../../ledger/locate';
import { changeLedger } from '../../ledger/write';
import { wouldBeOnlyChange } from '../../git/uncommitted';
import { type ActiveSession, withoutWaiting } from '../active-session';

/** Logs what a busy turn did, unless that would dirty a checkout that the agent has just committed. */
export async function logTurn({ host, journal: { session }, runtime }: ActiveSession): Promise<void> {
  const ledger = session.root ? ledgerIn(session.root) : undefined;
  if (!ledger || (await wouldBeOnlyChange(ledger.resolve(paths.log)))) return;
  const { number, tools, writes, ledgerWrites = 0, advances = 0 } = session.turn;
  const noted =
    ledgerWrites > 0 ? `ledger note only (${ledgerWrites} write), state unchanged` : 'no ledger update this turn';
  const tail = advances > 0 ? `state advanced ${advances}x` : noted;
  await changeLedger(ledger, withoutWaiting(runtime), (draft) =>
    draft.record({ kind: 'turn', number, tools, writes, text: tail, host: host.id }),
  );
}
