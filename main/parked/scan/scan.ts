import { reasonOf } from '../../text/refusal';
import { readSettings } from '../../settings/settings';
import { whyAgentMayNot } from '../authority';
import { capture, itemsOfProject } from '../capture';
import { isOpen, type Item, notesOf } from '../item';
import { ParkedStore } from '../store';
import { changeItems, type ItemChange, type ItemWriter } from '../write';
import { type LastScan, saveLastScan } from './last-scan';
import { askModel } from './models';
import { type Answer, MOST_KNOWN, parseAnswer, questionText } from './question';
import { inEnglish } from '../../text/message';

const TIMEOUT_MS = 60_000;

export interface Turn {
  project: string;
  sessionId: string;
  prompt: string;
  reply: string;
}

function changeFor(
  { action, of }: Answer['updates'][number],
  item: Item,
  open: Map<string, Item>,
): ItemChange | undefined {
  const noted = (text: string) => [{ text: `${text} (seen by the end-of-turn scan)` }];
  if (action === 'approve') {
    // The model reads the agent's words too, so what it takes for an approval is only a hint to the owner.
    const notes = noted('may have been agreed in the conversation, and still needs the owner’s decision');
    const isNew = !notesOf(item).some(({ text }) => text === notes[0]?.text);
    return item.kind === 'proposal' && isNew ? { notes } : undefined;
  }
  if (action === 'duplicate' && (of === item.id || !open.has(of ?? ''))) return undefined;
  const status = action === 'done' ? 'done' : 'dropped';
  if (whyAgentMayNot(item, { status })) return undefined;
  const texts = { reject: 'seems no longer wanted', done: 'done', duplicate: `duplicate of ${of ?? ''}` };
  return { status, beforeScan: { kind: item.kind, status: item.status }, notes: noted(texts[action]) };
}

async function apply(writer: ItemWriter, { items, updates }: Answer, shown: Item[], { project, sessionId }: Turn) {
  const current = await itemsOfProject(writer, project);
  // Only what the model was shown, and only as it was shown: a later decision stands.
  const isAsShown = (item: Item) => shown.some(({ id, updatedAt }) => id === item.id && updatedAt === item.updatedAt);
  const open = new Map(current.filter((item) => isOpen(item) && isAsShown(item)).map((item) => [item.id, item]));
  const tally = { added: 0, settled: 0 };
  for (const update of updates) {
    const item = open.get(update.id);
    const change = item && changeFor(update, item, open);
    if (!item || !change) continue;
    writer.update(item, change, 'agent');
    open.delete(item.id);
    if (change.status) tally.settled++;
  }
  for (const { title, kind, detail: body } of items) {
    const { isNew } = capture(writer, await itemsOfProject(writer, project), {
      title,
      kind,
      body,
      project,
      sessionId,
      origin: 'agent',
      source: 'scan',
    });
    tally.added += Number(isNew);
  }
  return tally;
}

/** Asks a small model what a turn deferred and settled. The outcome, or the error, is kept for the settings to show. */
export async function scanTurn(
  turn: Turn,
  place: { home: string; env: NodeJS.ProcessEnv; now: () => number },
  timeoutMs = TIMEOUT_MS,
): Promise<LastScan | undefined> {
  const settings = readSettings(place.home);
  if (!settings.scanEnabled) return undefined;
  const store = new ParkedStore(place.env);
  try {
    const open = (await itemsOfProject({ store }, turn.project)).filter(isOpen);
    const shown = open.sort((a, b) => (a.updatedAt < b.updatedAt ? 1 : -1)).slice(0, MOST_KNOWN);
    const answer = parseAnswer(
      await askModel(questionText(shown, turn.prompt, turn.reply), settings, place.env, timeoutMs),
    );
    const tally = await changeItems(store, place, (writer) => apply(writer, answer, shown, turn));
    return await saveLastScan(place.home, { at: place.now(), ...tally });
  } catch (error) {
    const reason = reasonOf(error);
    return saveLastScan(place.home, { at: place.now(), added: 0, settled: 0, error: inEnglish(reason), reason });
  }
}
