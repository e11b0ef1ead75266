import { processContext } from '../operations/process-context';
import { scanTurn, type Turn } from '../parked/scan/scan';

/** The process that the end of a turn starts, to scan it for deferred work. */
export async function runScan(turn: unknown): Promise<void> {
  await scanTurn(turn as Turn, processContext('agent'));
  // A keychain that is still asking for its password would keep the worker alive.
  process.exit();
}
