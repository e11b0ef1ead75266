/** Stands for messages in a reply that is not yet written. */
export interface Receipt {
  /** The reply was written, so they are delivered. */
  confirm: () => void;
  /** It was not, so they wait again. */
  release: () => void;
}

export function confirmAll(receipts: Receipt[]): void {
  for (const receipt of receipts) receipt.confirm();
}

export function releaseAll(receipts: Receipt[]): void {
  for (const receipt of receipts) receipt.release();
}
