import type { Delivered } from '../ledger/changes/close';
import { isOpen } from './changes/entry';
import { inOrder } from './changes/order';
import type { Reading } from './changes/read';
import type { ReviewedTask } from './changes/task';
import { readIfPossible } from './rounds/pin';
import type { Check } from './types';

/** A check is given by its name alone, because its arguments may hold a secret and the ledger is committed. */
function checkLine({ name, outcome, editedSince }: Check): string {
  return `\`${name}\`: ${outcome}${editedSince ? ', edited since' : ''}`;
}

/** What the delivery record says of a task's changes. `known` spares reading them again. */
export async function deliveredBy(reviewed: ReviewedTask, known?: Reading): Promise<Delivered | undefined> {
  const reading = known ?? (await readIfPossible(reviewed));
  if (!reading) return undefined;
  const files = inOrder(reading.entries.map(({ file }) => file).filter(isOpen), reviewed);
  const { isAttributed, checks } = reading;
  return { files: files.map(({ path }) => path), isAttributed, checks: checks.map(checkLine) };
}
