import { spawn } from 'node:child_process';
import { processContext } from '../operations/process-context';
import type { Turn } from '../parked/scan/scan';

/** The turn's text goes through a pipe, so that it is in no file and no command line. */
export async function startScan(turn: Turn): Promise<void> {
  const worker = spawn(process.execPath, [process.argv[1] ?? '', 'hook', 'scan'], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  worker.on('error', () => undefined).unref();
  await new Promise<unknown>((resolve) =>
    worker.stdin.on('error', resolve).end(JSON.stringify(turn), () => resolve(undefined)),
  );
}

export async function runScan(turn: unknown): Promise<void> {
  await (await import('../parked/scan/scan')).scanTurn(turn as Turn, processContext('agent'));
  // A keychain that is still asking for its password would keep the worker alive.
  process.exit();
}
