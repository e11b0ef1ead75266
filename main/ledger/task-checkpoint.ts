// `now.md` holds one checkpoint for the whole ledger, as the original plugin expects. Each write of it quotes the one
// before in the log, so every task's own latest checkpoint can be found there without a second copy to keep right.
import { splitLines } from '../text/lines';
import { unlessRefused } from '../text/refusal';
import { type CheckpointText, checkpointText, taskLine } from './format/checkpoint';
import { Log } from './format/log';
import { parseEvent } from './format/log-event';
import { replacedIn } from './format/replaced';
import { paths } from './layout';
import type { Ledger } from './ledger';

const ENTRY_START = '\n- ';

/** The checkpoint that a log entry keeps, if it keeps one. */
function quotedCheckpoint(entryText: string): string | undefined {
  const event = parseEvent(entryText);
  if (event.kind === 'superseded') return event.text;
  return event.kind === 'checkpoint' ? replacedIn(entryText, 'checkpoint') : undefined;
}

function fromLog(log: Buffer, slug: string): CheckpointText | undefined {
  let mention = log.lastIndexOf(taskLine(slug));
  while (mention > 0) {
    const start = log.lastIndexOf(ENTRY_START, mention) + 1;
    const end = log.indexOf(ENTRY_START, mention);
    const [entry] = new Log(log.subarray(start, end < 0 ? undefined : end)).slice();
    const checkpoint = checkpointText(splitLines(quotedCheckpoint(entry?.text ?? '') ?? ''));
    if (checkpoint.slug === slug) return checkpoint;
    mention = log.lastIndexOf(taskLine(slug), start);
  }
  return undefined;
}

/** The one in `now.md`. It is empty where that cannot be read. */
export function currentCheckpoint(ledger: Ledger): CheckpointText {
  return checkpointText(unlessRefused(() => ledger.lines(paths.checkpoint)) ?? []);
}

/** The latest checkpoint that was written for a task. */
export function checkpointOf(
  ledger: Ledger,
  slug: string,
  current = currentCheckpoint(ledger),
): CheckpointText | undefined {
  return current.slug === slug ? current : unlessRefused(() => fromLog(ledger.logBytes(), slug));
}
