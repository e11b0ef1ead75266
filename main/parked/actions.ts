import { refusal } from '../text/refusal';
import { type Fields, isTurnedDown } from './authority';
import { capture, itemsOfProject, reservedFor } from './capture';
import {
  assertOpen,
  beforeScanOf,
  cleanTitle,
  earlierOf,
  isBodyTyped,
  isOpen,
  type Item,
  type Kind,
  notesOf,
  titleOf,
} from './item';
import type { Decision } from './decisions';
import { handOffPrompt } from './lines';
import { mergeItems } from './merge';
import { handOffProject, setHandOff } from './hand-offs';
import { similarItem } from './similar';
import { ParkedStore } from './store';
import { UndoHistory } from './undo';
import { changeItems, type ItemChange, type ItemWriter } from './write';
import type { Caller } from '../settings/caller';
import { existingPath } from '../fs/existing-path';
import { inEnglish } from '../text/message';
import { isInSample } from '../repos/sample';

const OWNERS_DECISIONS: Decision[] = ['approve', 'reject', 'undo-scan'];

const stores = new WeakMap<object, ParkedStore>();
const history = new UndoHistory();

/** A server that runs for long keeps its store, and so reads only what has changed. */
export function storeOf({ env, home }: Caller): ParkedStore {
  const store = stores.get(env) ?? new ParkedStore(env, home);
  stores.set(env, store);
  return store;
}

const projectOf = (root: string | undefined, { cwd }: Caller) => (root ? existingPath(root, cwd) : cwd);
const authorOf = ({ caller }: Caller) => (caller === 'agent' ? caller : 'human');

function changing<T>(context: Caller, work: (writer: ItemWriter) => Promise<T>): Promise<T> {
  return changeItems(storeOf(context), context, work);
}

const notesFrom = (text: string | undefined) => (text ? [{ text }] : []);
const updated = (item: Item) => ({
  item,
  message: `Item ${item.id} updated: (${item.kind}, ${item.status}) ${item.title}`,
});

function save(writer: ItemWriter, item: Item, wanted: ItemChange, context: Caller): Item {
  const author = authorOf(context);
  const saved = writer.update(item, wanted, author);
  // Queueing is the owner's decision, so an agent cannot cancel it by closing and reopening the item.
  if (author === 'human' && !isOpen(saved)) setHandOff(context.home, item.id, undefined);
  return saved;
}

/** Runs a change to the given items, and for the panel adds the token that undoes it. */
function undoably<T extends object>(writer: ItemWriter, items: Item[], { home, caller }: Caller, work: () => T) {
  const entries = items.map(({ id }) => ({ id, before: handOffProject(home, id) }));
  const result = work();
  const handOffs = entries.map((entry) => ({ ...entry, after: handOffProject(home, entry.id) }));
  return { ...result, undo: caller === 'panel' ? history.remember({ files: writer.saved, handOffs }) : undefined };
}

function parkedMessage(item: Item, isNew: boolean, wantedKind: Kind, similar: Item | undefined): string {
  const lines = [`${isNew ? 'Parked' : 'Already in ledger as'} ${item.id}: ${item.title}`];
  if (isTurnedDown(item)) lines.push('The owner dropped it, and only they can reopen it.');
  else if (item.kind === 'proposal' && wantedKind !== 'proposal') {
    lines.push('It is a proposal until the owner approves it.');
  }
  if (similar) {
    lines.push(`Similar to ${similar.id}: ${cleanTitle(similar.title)}`);
    lines.push(`If they are the same, the owner can run: ledgerbar parked merge ${item.id} ${similar.id}`);
  }
  return lines.join('\n');
}

export function park(
  { root, ...fields }: { root?: string; title: string; kind: Kind; body?: string },
  context: Caller,
) {
  const project = projectOf(root, context);
  const origin = authorOf(context);
  const wanted = {
    ...fields,
    project,
    origin,
    sessionId: context.session ?? '',
    source: origin === 'human' ? 'manual' : 'tool',
  } as const;
  return changing(context, async (writer) => {
    const { item, isNew } = capture(writer, await itemsOfProject(writer, project), wanted);
    const similar = similarItem(item, (id) => writer.store.cached(id));
    return { item, isNew, message: parkedMessage(item, isNew, fields.kind, similar) };
  });
}

export async function list(
  { root, scope, closed = false }: { root?: string; scope?: string; closed?: boolean },
  context: Caller,
) {
  const store = storeOf(context);
  const all =
    scope === 'all'
      ? await store.read().then(() => store.items)
      : await itemsOfProject({ store }, projectOf(root, context));
  // An agent could take the sample's items for real work, so it gets them only by asking for that repository's.
  const showsSample = context.caller !== 'agent' || isInSample(context.home, projectOf(root, context));
  const shown = showsSample ? all : all.filter(({ project }) => !isInSample(context.home, project));
  const items = shown.filter((item) => isOpen(item) !== closed).sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1));
  return { items, isAll: scope === 'all', unreadable: store.faults.map(inEnglish) };
}

export async function show<Row>(
  id: string,
  context: Caller,
  rowOf: (item: Item, similar: Item | undefined) => Promise<Row>,
) {
  const store = storeOf(context);
  const item = await store.find(id);
  const similar = similarItem(item, (other) => store.fresh(other));
  return {
    item: { ...item, title: titleOf(item), notes: notesOf(item), earlier: earlierOf(item) },
    row: await rowOf(item, similar),
    similar: similar && { id: similar.id, title: cleanTitle(similar.title) },
    isBodyTyped: isBodyTyped(item),
    handOff: handOffPrompt(item),
    isQueued: isOpen(item) && handOffProject(context.home, item.id) !== undefined,
  };
}

/** Renaming another item would be a way to approve a proposal, or to revive what the owner turned down. */
async function assertTitleIsFree(writer: ItemWriter, item: Item, title: string): Promise<void> {
  const others = (await itemsOfProject(writer, item.project)).filter(({ id }) => id !== item.id);
  const reserved = reservedFor(others, title);
  if (reserved && (isTurnedDown(reserved) || item.kind !== 'proposal')) {
    throw refusal('parked.title-reserved', { id: reserved.id });
  }
}

export function update({ id, note, ...fields }: Fields & { id: string; note?: string }, context: Caller) {
  if (!note && Object.keys(fields).length === 0) throw refusal('parked.nothing-to-change');
  return changing(context, async (writer) => {
    const item = await writer.store.find(id);
    if (context.caller === 'agent' && fields.title && fields.title !== titleOf(item)) {
      await assertTitleIsFree(writer, item, fields.title);
    }
    return updated(save(writer, item, { ...fields, notes: notesFrom(note) }, context));
  });
}

function outcomeOf(decision: Decision, item: Item): ItemChange {
  const isProposal = isOpen(item) && item.kind === 'proposal';
  const beforeScan = beforeScanOf(item);
  const outcomes: Record<Decision, ItemChange | false | undefined> = {
    approve: isProposal && { kind: 'todo', notes: notesFrom('approved') },
    reject: isProposal && { status: 'dropped' },
    done: { status: 'done' },
    drop: isOpen(item) && { status: 'dropped' },
    reopen: !isOpen(item) && { status: 'open' },
    'undo-scan': beforeScan && { ...beforeScan, notes: notesFrom('undid the scan’s change') },
  };
  const outcome = outcomes[decision];
  if (outcome) return outcome;
  throw refusal('parked.does-not-apply', { id: item.id, kind: item.kind, status: item.status, decision });
}

export function decide({ id, decision, note }: { id: string; decision: Decision; note?: string }, context: Caller) {
  if (context.caller === 'agent' && OWNERS_DECISIONS.includes(decision)) throw refusal('parked.owner-only');
  return changing(context, async (writer) => {
    const item = await writer.store.find(id);
    const outcome = outcomeOf(decision, item);
    const notes = [...notesFrom(note), ...(outcome.notes ?? [])];
    return undoably(writer, [item], context, () => updated(save(writer, item, { ...outcome, notes }, context)));
  });
}

export function merge(input: { id: string; into: string }, context: Caller) {
  return changing(context, async (writer) => {
    const from = await writer.store.find(input.id);
    const into = await writer.store.find(input.into);
    return undoably(writer, [from, into], context, () => {
      const item = mergeItems(writer, from, into);
      if (handOffProject(context.home, from.id) !== undefined) setHandOff(context.home, into.id, into.project);
      setHandOff(context.home, from.id, undefined);
      return { item, message: `Merged ${from.id} into ${item.id}: ${item.title}` };
    });
  });
}

export function undo(token: string, context: Caller) {
  return changing(context, (writer) => {
    history.undo(token, writer, context.home);
    return Promise.resolve({ message: 'Undone.' });
  });
}

export function remove(id: string, context: Caller) {
  return changing(context, async (writer) => {
    const item = await writer.store.find(id);
    if (item.status !== 'dropped') throw refusal('parked.not-dropped');
    writer.delete(item);
    return { message: `Deleted ${item.id}.` };
  });
}

export function queue(id: string, isWanted: boolean, context: Caller) {
  return changing(context, async (writer) => {
    const item = await writer.store.find(id);
    if (!isWanted) {
      setHandOff(context.home, item.id, undefined);
      return { message: `Took ${item.id} out of the queue.` };
    }
    assertOpen(item);
    // It will be handed over in the owner's name, so from here on an agent may not reword it.
    if (!item.ownerDecided) writer.update(item, { ownerDecided: true }, 'human');
    setHandOff(context.home, item.id, item.project);
    return { message: `Queued ${item.id} for the next turn in ${item.project}.` };
  });
}
