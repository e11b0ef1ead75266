import { isTurnLine } from '../../ledger/format/log';
import { parseEvent } from '../../ledger/format/log-event';
import { paths } from '../../ledger/layout';
import { ledgerIn } from '../../ledger/locate';
import { changeLedger } from '../../ledger/write';
import { wouldBeOnlyChange } from '../../git/uncommitted';
import { type ActiveSession, withoutWaiting } from '../active-session';
import { writesSince } from './log-tail';

const ADVANCES = ['added', 'moved', 'completed', 'dropped'];

/** Logs what a busy turn did, unless that would dirty a checkout that the agent has just committed. */
export async function logTurn({ host, journal: { session }, runtime }: ActiveSession): Promise<void> {
  const ledger = session.root ? ledgerIn(session.root) : undefined;
  if (!ledger || (await wouldBeOnlyChange(ledger.resolve(paths.log)))) return;
  const { number, tools, writes, logCursor } = session.turn;
  const entries = writesSince(ledger.folder, logCursor).entries.filter((entry) => !isTurnLine(entry));
  const advances = entries.filter(({ text }) => ADVANCES.includes(parseEvent(text).kind)).length;
  const noted =
    entries.length > 0 ? `ledger note only (${entries.length} write), state unchanged` : 'no ledger update this turn';
  const tail = advances > 0 ? `state advanced ${advances}x` : noted;
  await changeLedger(ledger, withoutWaiting(runtime), (draft) =>
    draft.record({ kind: 'turn', number, tools, writes, text: tail, host: host.id }),
  );
}
