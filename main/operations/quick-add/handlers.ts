import * as z from 'zod/mini';
import { addTask } from '../../ledger/changes/add';
import { deriveSlug } from '../../ledger/derive-slug';
import { storeOf, update } from '../../parked/actions';
import { assertOpen, cleanTitle, titleOf } from '../../parked/item';
import { noteLines } from '../../parked/lines';
import { refusal } from '../../text/refusal';
import { change } from '../change-ledger';
import type { Handlers } from '../define';
import { anyText, title } from '../fields';
import { parseInput } from '../parse-input';
import type { quickAddOperations } from './contract';

const taskText = z.object({ title, goal: z.optional(anyText) });

export const handlers: Handlers<typeof quickAddOperations> = {
  /** The task comes first: a crash in between leaves the work in both lists rather than in neither. */
  async 'parked.promote'(input, context) {
    const item = await storeOf(context).find(input.id);
    assertOpen(item);
    if (context.caller === 'agent' && item.kind === 'proposal') throw refusal('input.owners-proposal', { id: item.id });
    const shortTitle = cleanTitle(item.title);
    const wholeTitle = titleOf(item) === shortTitle ? '' : titleOf(item);
    const goal = [wholeTitle, item.body, ...noteLines(item)].filter(Boolean).join('\n');
    const task = parseInput(taskText, { title: shortTitle, goal: goal || undefined });
    const { root, slug } = await change(input, context, (draft, worker) =>
      addTask(draft, { ...task, slug: deriveSlug(draft, task.title) }, worker),
    );
    await update({ id: item.id, status: 'done', note: `promoted to the task ${slug}` }, context);
    await context.onWritten?.({ kind: 'parked' });
    return { root, slug, message: `${item.id} is now the task ${slug}.` };
  },
};
