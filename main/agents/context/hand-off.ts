import { byteLength, firstBytes } from '../../text/text';
import { isOpen } from '../../parked/item';
import { handOffPrompt } from '../../parked/lines';
import { sameProjectAs } from '../../parked/project';
import { pendingHandOffs, claimHandOff } from '../../parked/hand-offs';
import { ParkedStore } from '../../parked/store';
import { changeItems } from '../../parked/write';
import { type ActiveSession, withoutWaiting } from '../active-session';

const AT_A_TIME = 3;
const BYTES_EACH = 900;

/** The parked items that the owner queued for this repository. Each goes to one agent, once. */
export async function takeHandOffs({ runtime }: ActiveSession): Promise<string> {
  const store = new ParkedStore(runtime.env);
  const isHere = sameProjectAs(runtime.cwd);
  const prompts: string[] = [];
  for (const { id } of pendingHandOffs(runtime.home).filter(({ project }) => isHere(project))) {
    if (prompts.length === AT_A_TIME) break;
    const item = await store.find(id).catch(() => undefined);
    if (!claimHandOff(runtime.home, id) || !item || !isOpen(item)) continue;
    const prompt = handOffPrompt(item);
    prompts.push(
      byteLength(prompt) > BYTES_EACH ? `${firstBytes(prompt, BYTES_EACH)}… (get_item has the rest)` : prompt,
    );
    // The hand-off matters more than the item's status, so a busy store is not waited for.
    await changeItems(store, withoutWaiting(runtime), async (writer) => {
      const current = await store.find(id);
      if (isOpen(current)) writer.update(current, { status: 'in_progress' }, 'agent');
    }).catch(() => undefined);
  }
  return prompts.length > 0 ? ['The owner queued these for this turn:', ...prompts].join('\n\n') : '';
}
