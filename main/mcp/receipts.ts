import { confirmAll, type Receipt, releaseAll } from '../agents/messages/receipt';

/**
 * Counts the owner's messages in a reply as delivered once it has been written. The SDK writes it when its handler
 * returns, and gives no word of that, so an empty write is put in line behind it. A cancelled call gets no reply.
 */
export function settleOnceWritten(receipts: Receipt[], call: AbortSignal): void {
  if (receipts.length === 0) return;
  setImmediate(() => {
    if (call.aborted) releaseAll(receipts);
    else process.stdout.write('', (error) => (error ? releaseAll(receipts) : confirmAll(receipts)));
  });
}
