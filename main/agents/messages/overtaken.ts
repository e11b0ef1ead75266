// Some messages ask for work on an open task. Once it is closed they are set aside, and are back if it is reopened.
import { taskPath } from '../../ledger/layout';
import { ledgerIn } from '../../ledger/locate';
import { unlessFailed } from '../../text/refusal';
import type { MessageTask, OwnerMessage } from './message';

/** A ledger that cannot be read shows nothing, so its messages stay listed. */
function isClosed({ root, sharedRoot, slug }: MessageTask): boolean {
  const has = (path: string) => [root, sharedRoot].some((each) => ledgerIn(each)?.text(path) !== undefined);
  return unlessFailed(() => has(taskPath(slug, 'archived')) && !has(taskPath(slug))) ?? false;
}

/** A note to an agent is never overtaken, since it may ask for more than the task did. */
export function isOvertaken({ kind, awaitsStart, task }: OwnerMessage): boolean {
  const asksForWork = kind === 'start' || kind === 'send-back' || kind === 'answer' || awaitsStart === true;
  return asksForWork && task !== undefined && isClosed(task);
}
