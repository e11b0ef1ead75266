import { claimHandOff, pendingHandOffs, setHandOff } from '../../parked/hand-offs';
import { isOpen } from '../../parked/item';
import { handOffPrompt } from '../../parked/lines';
import { sameProjectAs } from '../../parked/project';
import { ParkedStore } from '../../parked/store';
import { changeItems } from '../../parked/write';
import { type ActiveSession, withoutWaiting } from '../active-session';
import { draftMessage } from './send';
import { markerFile, newMarker } from './store';

const AT_A_TIME = 3;

/** Turns the parked items that the owner queued for this repository into messages to this session. */
export async function takeQueuedItems({ journal, runtime }: ActiveSession): Promise<void> {
  const { home, now } = runtime;
  const store = new ParkedStore(runtime.env);
  const isHere = sameProjectAs(runtime.cwd);
  let taken = 0;
  for (const { id } of pendingHandOffs(home).filter(({ project }) => isHere(project))) {
    if (taken === AT_A_TIME) break;
    const item = await store.find(id).catch(() => undefined);
    if (!item || !isOpen(item)) {
      setHandOff(home, id, undefined);
      continue;
    }
    const content = { kind: 'queued', via: 'panel', text: handOffPrompt(item), session: journal.session.id } as const;
    const message = draftMessage(home, { ...content, at: now() });
    // The queue's entry becomes the message's marker in one rename, so a crash leaves the one or the other.
    if (!claimHandOff(home, id, markerFile(home, newMarker(message.id, 'pending', message.at)))) continue;
    taken++;
    // The message matters more than the item's status, so a busy store is not waited for.
    await changeItems(store, withoutWaiting(runtime), async (writer) => {
      const current = await store.find(id);
      if (isOpen(current)) writer.update(current, { status: 'in_progress' }, 'agent');
    }).catch(() => undefined);
  }
}
