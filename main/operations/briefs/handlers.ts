import * as z from 'zod/mini';
import { changedParts } from '../../ledger/changes/edit';
import { recordAuthor } from '../../ledger/changes/remove';
import { changesSince, type Revision, revisePart } from '../../ledger/changes/revise';
import { openTaskLedger } from '../../ledger/find';
import { type Brief, briefOf, briefText, parseBrief } from '../../ledger/format/brief';
import { requireTask } from '../../ledger/require-task';
import { showTask } from '../../ledger/show';
import { refusal } from '../../text/refusal';
import { oneLine } from '../../text/text';
import { change } from '../change-ledger';
import type { Handlers } from '../define';
import { anyText, listOf, priority, taskContent, text, title } from '../fields';
import { parseInput } from '../parse-input';
import { addAndReport, editAndReport } from '../tasks/reports';
import type { briefOperations } from './contract';

const briefFields = z.object({ title, goal: anyText, criteria: listOf(text) });
const partFields = z.object({ title: z.optional(title), priority, ...taskContent });

/** A goal and criteria that are given beside a brief are added to its own. */
function readBrief(typed: string, beside: Partial<Brief>): Brief {
  if (beside.title !== undefined) throw refusal('edit.title-twice');
  const brief = parseBrief(typed);
  return parseInput(briefFields, {
    title: brief.title,
    goal: [brief.goal, beside.goal ?? ''].join('\n\n'),
    criteria: [...brief.criteria, ...(beside.criteria ?? [])],
  });
}

/** Only beside the brief that it started from does a missing goal or list show that it was taken out. */
function withoutEmptyParts({ title, goal, criteria }: Brief) {
  return { title, goal: goal || undefined, criteria: criteria.length > 0 ? criteria : undefined };
}

function contentOf({ part, text }: Revision) {
  if (part === 'criteria' || part === 'subtasks') return {};
  if (part === 'depends_on') return parseInput(partFields, { depends_on: text.split('\n').filter(Boolean) });
  return parseInput(partFields, { [part]: part === 'title' ? oneLine(text) : text });
}

export const handlers: Handlers<typeof briefOperations> = {
  async 'brief.add'(input, context) {
    const brief = withoutEmptyParts(readBrief(input.brief, input));
    // Its tables are large, and no other change here needs them.
    const { deriveSlug } = await import('../../ledger/derive-slug');
    return change({ ...input, mayBeNew: true }, context, (draft, worker) => {
      const slug = input.slug ?? deriveSlug(draft, brief.title);
      return addAndReport(draft, { ...input, ...brief, slug }, worker, context.caller);
    });
  },

  async 'brief.read'(input, context) {
    const { slug, task, body } = showTask(await openTaskLedger(input, context), input.slug);
    return { slug, brief: briefText(briefOf(task.title, body)) };
  },

  'brief.edit'({ brief: typed, base, ...given }, context) {
    const brief = typed === undefined ? undefined : readBrief(typed, given);
    return change(given, context, (draft) => {
      if (base === undefined) {
        return editAndReport(draft, { ...given, ...(brief && withoutEmptyParts(brief)) }, context.caller);
      }
      const wanted = { ...given, ...brief };
      const edit = changesSince(draft, wanted, parseBrief(base));
      const isAlreadySo = changedParts(wanted).length > 0 && changedParts(edit).length === 0;
      if (!isAlreadySo) return editAndReport(draft, edit, context.caller);
      const { slug, state } = requireTask(draft, given);
      return { slug, changed: [], state, message: `Nothing to change in ${slug}.` };
    });
  },

  revise(input, context) {
    const content = contentOf(input);
    return change(input, context, (draft) => {
      const revised = revisePart(draft, input, content);
      if (revised.isChanged) recordAuthor(draft, input.slug, context.caller);
      return revised;
    });
  },
};
