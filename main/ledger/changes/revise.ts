// Edits that carry the text they started from, so that none overwrites what somebody else wrote meanwhile.
import { message } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { normalise } from '../../text/text';
import type { Draft } from '../draft';
import { type Brief, briefOf, criteriaText } from '../format/brief';
import { type Part, partsOf, setListText } from '../format/parts';
import { parseBody } from '../format/task-body';
import { taskPath } from '../layout';
import { requireTask } from '../require-task';
import { editTask, type TaskEdit } from './edit';

interface Versions {
  base: string;
  yours: string;
  theirs: string;
}

/** Whether the edit has anything to write. It is refused if both sides changed the part, each in its own way. */
function needsWriting(slug: string, part: Part, versions: Versions): boolean {
  const base = normalise(versions.base);
  const yours = normalise(versions.yours);
  const theirs = normalise(versions.theirs);
  if (yours === base || yours === theirs) return false;
  if (theirs === base) return true;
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
  if (!needsWriting(slug, part, { base, yours: text, theirs })) return { slug, isChanged: false };
  if (part === 'criteria' || part === 'subtasks') {
    const gone = setListText(draft.edit(taskPath(slug)), part, text, draft.language());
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

  function ifChanged<Name extends keyof Brief>(part: Name): TaskEdit[Name] | undefined {
    const yours = edit[part];
    if (yours === undefined) return undefined;
    const versions = { base: textOf(base[part]), yours: textOf(yours), theirs: textOf(now[part]) };
    return needsWriting(slug, part, versions) ? yours : undefined;
  }

  return { ...edit, title: ifChanged('title'), goal: ifChanged('goal'), criteria: ifChanged('criteria') };
}
