// Codex gives a hook a command's output alone. The exit code is in the transcript, under the call's id.
import { dirname, join } from 'node:path';
import { MEGABYTE } from '../../fs/limits';
import { namesIn, readBytes } from '../../fs/read';
import { fieldsIn } from '../protocol/fields';

/** A command's record holds its output too. */
const TAIL_BYTES = 2 * MEGABYTE;

/** A subagent's transcript lies beside its session's, and is named after its thread. */
function transcriptOf(main: string, subagent: string | undefined): string | undefined {
  if (!subagent) return main;
  const name = namesIn(dirname(main)).find((each) => each.endsWith(`${subagent}.jsonl`));
  return name && join(dirname(main), name);
}

export function exitCodeOf(main: string | undefined, run: { call: string; subagent?: string }): number | undefined {
  const transcript = main && transcriptOf(main, run.subagent);
  const tail = transcript ? readBytes(transcript, Infinity, TAIL_BYTES) : undefined;
  const place = tail?.lastIndexOf(`"id":${JSON.stringify(run.call)}`) ?? -1;
  if (!tail || place < 0) return undefined;
  const end = tail.indexOf('\n', place);
  if (end < 0) return undefined;
  const record = fieldsIn(JSON.parse(tail.toString('utf8', tail.lastIndexOf('\n', place) + 1, end)));
  const code = fieldsIn(fieldsIn(record.payload).item).exit_code;
  return typeof code === 'number' ? code : undefined;
}
