import { Refusal } from '../text/refusal';
import * as actions from '../parked/actions';
import { storeOf } from '../parked/actions';
import { assertOpen, cleanTitle, titleOf } from '../parked/item';
import { noteLines } from '../parked/lines';
import { finderIn, parkedRow, parkedRows } from '../workspace/model/parked-rows';
import type { Context } from './define';
import { change } from './lazy-change';

function announced<First extends unknown[], T>(action: (...given: [...First, Context]) => Promise<T>) {
  return async (...given: [...First, Context]) => {
    const result = await action(...given);
    await (given.at(-1) as Context).workspace?.readBeside();
    return result;
  };
}

export const { list } = actions;
export const park = announced(actions.park);
export const update = announced(actions.update);
export const decide = announced(actions.decide);
export const merge = announced(actions.merge);
export const undo = announced(actions.undo);
export const remove = announced(actions.remove);
export const queue = announced(actions.queue);
export const show = (id: string, context: Context) =>
  actions.show(id, context, (item, similar) =>
    parkedRow(item, context.workspace && finderIn(context.workspace)(item.project), similar),
  );

/** The task comes first: a crash in between leaves the work in both lists rather than in neither. */
export async function promote(input: { root?: string; id: string }, context: Context) {
  const { deriveSlug } = await import('../ledger/derive-slug');
  const item = await storeOf(context).find(input.id);
  assertOpen(item);
  if (context.caller === 'agent' && item.kind === 'proposal')
    throw new Refusal('forbidden', `${item.id} is a proposal, which only the owner can approve or promote.`);
  const shortTitle = cleanTitle(item.title);
  const wholeTitle = titleOf(item) === shortTitle ? '' : titleOf(item);
  const goal = [wholeTitle, item.body, ...noteLines(item)].filter(Boolean).join('\n');
  const { title, anyText } = await import('./fields');
  const task = { title: title.parse(shortTitle), goal: anyText.parse(goal) || undefined };
  const { root, slug } = await change(input, context, (draft, { addTask }, head) =>
    addTask(draft, { ...task, slug: deriveSlug(draft, task.title) }, head),
  );
  await update({ id: item.id, status: 'done', note: `promoted to the task ${slug}` }, context);
  return { root, slug, message: `${item.id} is now the task ${slug}.` };
}

export async function rows(repo: string | undefined, context: Context) {
  const workspace = await (await import('./open-workspace')).openWorkspace(context);
  return {
    rows: parkedRows(workspace, () => true).filter((row) => !repo || row.repo === repo),
    unreadable: workspace.parked.faults,
  };
}
