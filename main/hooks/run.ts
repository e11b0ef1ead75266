import { readFileSync, writeFileSync } from 'node:fs';
import { confirmAll, type Receipt } from '../agents/messages/receipt';
import { EMPTY_REPLIES } from '../hosts/empty-replies';
import { processContext } from '../operations/process-context';
import { inEnglish } from '../text/message';
import { reasonOf } from '../text/refusal';
import { answerHook, hooksOf } from './answer';

const WAITER_PREFIX = 'wait-';

/** The decoder drops the byte order mark that hosts on Windows put first. */
const readInput = (): unknown => JSON.parse(new TextDecoder().decode(readFileSync(0)));

async function serveHost(hostId: string): Promise<void> {
  // A wrong name is reported before the input is waited for.
  hooksOf(hostId);
  const receipts: Receipt[] = [];
  let reply: object | undefined;
  try {
    const context = { ...processContext('agent'), receipts };
    reply = await answerHook(hostId, readInput(), { context, parentPid: process.ppid, mayWait: true });
  } finally {
    const text = reply ? JSON.stringify(reply) : EMPTY_REPLIES.get(hostId);
    if (text) writeFileSync(1, text);
  }
  // If anything above fails, this process ends, and the messages that it took wait again.
  confirmAll(receipts);
}

/** Whatever goes wrong, it exits 0 and says nothing to the agent, so that the agent's turn goes on. */
export async function runHook(name: string): Promise<void> {
  try {
    if (name === 'scan') {
      const { runScan } = await import('./scan-worker');
      await runScan(readInput());
    } else if (name.startsWith(WAITER_PREFIX)) {
      const { runWaiter } = await import('./wait');
      await runWaiter(name.slice(WAITER_PREFIX.length), readInput());
    } else {
      await serveHost(name);
    }
  } catch (error) {
    process.stderr.write(`ledgerbar hook: ${inEnglish(reasonOf(error))}\n`);
  }
}
