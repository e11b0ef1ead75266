import { answerHook, type HookProcess } from '../hooks/answer';
import { findHost } from '../hosts/list';
import { type Fields, textIn } from '../hosts/protocol/fields';
import { inEnglish } from '../text/message';
import { reasonOf } from '../text/refusal';

/**
 * Answers a hook that came as a tool call, with the text that the hook command would print. Whatever goes wrong, the
 * text is empty, so that the agent's turn goes on.
 */
export async function answerHookCall({ host, ...input }: Fields, meta: Fields, own: HookProcess): Promise<string> {
  try {
    const hostId = textIn(host);
    const event = findHost(hostId)?.mcp?.hookEventOf(input, meta);
    const reply = await answerHook(hostId, event, own);
    return reply ? JSON.stringify(reply) : '';
  } catch (error) {
    process.stderr.write(`ledgerbar hook: ${inEnglish(reasonOf(error))}\n`);
    return '';
  }
}
