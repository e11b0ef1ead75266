// Copilot CLI's event at a turn's end does not say what the agent replied. Its transcript does.
import { MEGABYTE } from '../../fs/limits';
import { pauseSync } from '../../fs/pause';
import { readBytes } from '../../fs/read';
import { unlessFailed } from '../../text/refusal';
import { type Fields, fieldsIn, textIn } from '../protocol/fields';

/** It writes the transcript in batches, about a tenth of a second behind. */
const LOOK_EVERY_MS = 40;
const MOST_LOOKS = 25;

function recordsIn(transcript: string): Fields[] {
  const lines =
    unlessFailed(() => readBytes(transcript, Infinity, MEGABYTE))
      ?.toString()
      .split('\n') ?? [];
  const wanted = lines.filter((line) => /"(agentStop|assistant\.message)"/.test(line));
  return wanted.map((line) => fieldsIn(unlessFailed((): unknown => JSON.parse(line))));
}

/** Undefined until the start of the hook that is now running has been written, since any reply before it may be old. */
function replyIn(records: Fields[]): string | undefined {
  const latestStop = records.findLast(({ data }) => fieldsIn(data).hookType === 'agentStop');
  if (latestStop?.type !== 'hook.start') return undefined;
  return textIn(fieldsIn(records.findLast(({ type }) => type === 'assistant.message')?.data).content);
}

/** Empty if the transcript does not tell within a second. */
export function lastReplyIn(transcript: string): string {
  for (let look = 0; transcript !== '' && look < MOST_LOOKS; look++) {
    const reply = replyIn(recordsIn(transcript));
    if (reply !== undefined) return reply;
    pauseSync(LOOK_EVERY_MS);
  }
  return '';
}
