import { Refusal } from '../files/refusal';
import { capture, itemsOfProject } from '../parked/capture';
import { handOffPrompt, isOpen, type Item, type Kind, notesOf } from '../parked/item';
import { queued, setQueued } from '../parked/queue';
import { ParkedStore } from '../parked/store';
import { changeItems, type ItemChange, type ItemWriter } from '../parked/write';
import { finderIn, parkedRow, parkedRows } from '../workspace/parked-rows';
import type { Context } from './define';
import { change } from './lazy-change';
import type { DECISIONS } from './parked';
import { existingPath } from './root';

const stores = new WeakMap<object, ParkedStore>();

/** A server that runs for long keeps its store, and so reads only what has changed. */
function storeOf({ workspace, env }: Context): ParkedStore {
  const store = workspace?.parked ?? stores.get(env) ?? new ParkedStore(env);
  stores.set(env, store);
  return store;
}

const projectOf = (root: string | undefined, { cwd }: Context) => (root ? existingPath(root, cwd) : cwd);
const authorOf = ({ caller }: Context) => (caller === 'agent' ? caller : 'human');

async function changing<T>(context: Context, work: (writer: ItemWriter) => Promise<T>): Promise<T> {
  const result = await changeItems(storeOf(context), context, work);
  context.workspace?.judge();
  return result;
}

async function changeOne(id: string, context: Context, changeOf: (item: Item) => ItemChange) {
  const item = await changing(context, async (writer) => {
    const found = await writer.store.find(id);
    return writer.update(found, changeOf(found));
  });
  if (!isOpen(item)) setQueued(context.home, item.id, undefined);
  return { item, message: `Item ${item.id} updated: (${item.kind}, ${item.status}) ${item.title}` };
}

export function park(
  { root, typed, ...fields }: { root?: string; title: string; kind: Kind; body?: string; typed?: boolean },
  context: Context,
) {
  const project = projectOf(root, context);
  const origin = typed ? 'human' : authorOf(context);
  const wanted = {
    ...fields,
    project,
    origin,
    sessionId: context.session ?? '',
    source: origin === 'human' ? 'manual' : 'tool',
  } as const;
  return changing(context, async (writer) => {
    const { item, isNew } = capture(writer, await itemsOfProject(writer, project), wanted);
    return { item, isNew, message: `${isNew ? 'Parked' : 'Already in ledger as'} ${item.id}: ${item.title}` };
  });
}

export async function list(
  { root, scope, closed = false }: { root?: string; scope?: string; closed?: boolean },
  context: Context,
) {
  const store = storeOf(context);
  const all =
    scope === 'all'
      ? await store.read().then(() => store.items)
      : await itemsOfProject({ store }, projectOf(root, context));
  const items = all.filter((item) => isOpen(item) !== closed).sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1));
  return { items, isAll: scope === 'all', unreadable: store.faults };
}

export async function show(id: string, context: Context) {
  const item = await storeOf(context).find(id);
  return {
    item: { ...item, notes: notesOf(item) },
    row: parkedRow(item, context.workspace && finderIn(context.workspace)(item.project)),
    handOff: handOffPrompt(item),
    isQueued: queued(context.home).some((entry) => entry.id === item.id),
  };
}

export function update(
  { id, note, ...fields }: Omit<ItemChange, 'note'> & { id: string; note?: string },
  context: Context,
) {
  if (!note && Object.keys(fields).length === 0)
    throw new Refusal('invalid', 'Nothing to change. Give a status, title, kind, body or note.');
  return changeOne(id, context, () => ({ ...fields, note: note ? { by: authorOf(context), text: note } : undefined }));
}

export function decide(id: string, decision: (typeof DECISIONS)[number], context: Context) {
  const by = authorOf(context);
  return changeOne(id, context, (item): ItemChange => {
    const isProposal = isOpen(item) && item.kind === 'proposal';
    const outcomes: Record<typeof decision, ItemChange | false | undefined> = {
      approve: isProposal && { kind: 'todo', note: { by, text: 'approved' } },
      reject: isProposal && { status: 'dropped' },
      done: { status: 'done' },
      drop: isOpen(item) && { status: 'dropped' },
      reopen: !isOpen(item) && { status: 'open' },
      'undo-scan': item.beforeScan && { ...item.beforeScan, note: { by, text: 'undid the scan’s change' } },
    };
    const outcome = outcomes[decision];
    if (!outcome)
      throw new Refusal(
        'wrong-state',
        `${item.id} is a ${item.kind} that is ${item.status}, so "${decision}" does not apply.`,
      );
    return outcome;
  });
}

export function remove(id: string, context: Context) {
  return changing(context, async (writer) => {
    const item = await writer.store.find(id);
    if (item.status !== 'dropped')
      throw new Refusal('wrong-state', 'Only a dropped item can be deleted. Drop it first.');
    writer.delete(item);
    return { message: `Deleted ${item.id}.` };
  });
}

export async function queue(id: string, isWanted: boolean, context: Context) {
  const item = await storeOf(context).find(id);
  if (isWanted && !isOpen(item)) throw new Refusal('wrong-state', `${item.id} is closed. Reopen it first.`);
  setQueued(context.home, item.id, isWanted ? item.project : undefined);
  return {
    message: isWanted ? `Queued ${item.id} for the next turn in ${item.project}.` : `Took ${item.id} out of the queue.`,
  };
}

/** The task comes first: a crash in between leaves the work in both lists rather than in neither. */
export async function promote(input: { root?: string; id: string }, context: Context) {
  const { deriveSlug } = await import('../ledger/derive-slug');
  const item = await storeOf(context).find(input.id);
  if (!isOpen(item)) throw new Refusal('wrong-state', `${item.id} is closed. Reopen it first.`);
  const goal = [item.body, ...notesOf(item).map(({ by, text }) => `- ${by}: ${text}`)].filter(Boolean).join('\n');
  const { title, anyText } = await import('./fields');
  const task = { title: title.parse(item.title), goal: anyText.parse(goal) || undefined };
  const { root, slug } = await change(input, context, (draft, { addTask }, head) =>
    addTask(draft, { ...task, slug: deriveSlug(draft, task.title) }, head),
  );
  await changeOne(item.id, context, () => ({
    status: 'done',
    note: { by: authorOf(context), text: `promoted to the task ${slug}` },
  }));
  return { root, slug, message: `${item.id} is now the task ${slug}.` };
}

export async function rows(repo: string | undefined, context: Context) {
  const workspace = await (await import('./open-workspace')).openWorkspace(context);
  return {
    rows: parkedRows(workspace, () => true).filter((row) => !repo || row.repo === repo),
    unreadable: workspace.parked.faults,
  };
}
