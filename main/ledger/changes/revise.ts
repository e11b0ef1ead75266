// Edits that carry the text they started from, so that none overwrites what somebody else wrote meanwhile.
import { message } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { normalise } from '../../text/text';
import type { Draft } from '../draft';
import { type Brief, briefOf, criteriaIn, criteriaText } from '../format/brief';
import { type Part, partsOf, setListText } from '../format/parts';
import { parseBody } from '../format/task-body';
import { carryTicks } from '../format/ticks';
import { taskPath } from '../layout';
import { requireTask } from '../require-task';
import { editTask, type TaskEdit } from './edit';

interface Versions {
  base: string;
  yours: string;
  theirs: string;
}

const isList = (part: Part) => part === 'criteria' || part === 'subtasks';

/**
 * The text to write, if there is any. It is refused if both sides changed the part, each in its own way, unless one of
 * them only ticked items.
 */
function textToWrite(slug: string, part: Part, versions: Versions): string | undefined {
  const base = normalise(versions.base);
  const yours = normalise(versions.yours);
  const theirs = normalise(versions.theirs);
  if (yours === base || yours === theirs) return undefined;
  if (theirs === base) return versions.yours;
  const merged = isList(part) ? (carryTicks(base, theirs, yours) ?? carryTicks(base, yours, theirs)) : undefined;
  if (merged !== undefined) return merged;
  const sides = { slug, part, theirs, yours };
  throw new Refusal(message('edit.part-changed', sides), sides);
}

export interface Revision {
  slug: string;
  part: Part;
  base: string;
  text: string;
}

/** `content` is what the text means for a part that is not a list. */
export function revisePart(draft: Draft, { slug, part, base, text }: Revision, content: Omit<TaskEdit, 'slug'>) {
  const task = requireTask(draft, { slug });
  const theirs = partsOf(task, draft.lines(taskPath(slug)) ?? [])[part];
  const merged = textToWrite(slug, part, { base, yours: text, theirs });
  if (merged === undefined) return { slug, isChanged: false };
  if (isList(part)) {
    const gone = setListText(draft.edit(taskPath(slug)), part, merged, draft.language());
    draft.record({ kind: 'edited', slug, text: part, replaced: { [part]: gone } });
  } else {
    editTask(draft, { ...content, slug });
  }
  return { slug, isChanged: true };
}

/** The edit without those parts of the brief that it leaves as they were in `base`, or as they are now. */
export function changesSince(draft: Draft, edit: TaskEdit, base: Brief): TaskEdit {
  const { slug } = edit;
  const now = briefOf(requireTask(draft, { slug }).title, parseBody(draft.lines(taskPath(slug)) ?? []));
  const textOf = (value: string | string[]) => (typeof value === 'string' ? value : criteriaText(value));

  function ifChanged(part: keyof Brief): string | undefined {
    const yours = edit[part];
    if (yours === undefined) return undefined;
    const versions = { base: textOf(base[part]), yours: textOf(yours), theirs: textOf(now[part]) };
    return textToWrite(slug, part, versions);
  }

  const title = ifChanged('title');
  const goal = ifChanged('goal');
  const criteria = ifChanged('criteria');
  return { ...edit, title, goal, criteria: criteria === undefined ? undefined : criteriaIn(criteria) };
}
