import * as z from 'zod/mini';
import { paths } from '../ledger/layout';
import { ANYONE, type Context, define, PANEL } from './define';
import * as field from './fields';
import { change, naming } from './lazy-change';

const { root, slug, state, files, language, version } = field;
const closing = { root, slug, evidence: field.text, signoff: field.text, files };
const STILL_OPEN = 'Predecessors still open';
const LEFT_WAITING = 'These depend on it and need their depends_on edited';

/** Whoever types these, the sign-off is a quotation. The owner's own word comes through `accept`. */
const relayedBy = ({ caller }: Context) => (caller === 'panel' ? caller : 'agent');

export const taskOperations = {
  init: define({
    summary: 'Create a ledger in a folder.',
    input: z.strictObject({ root, language }),
    callers: ANYONE,
    run: async (input, context) => (await import('./change-ledger')).createLedger(input, context),
  }),

  add: define({
    summary: 'Add a task. With depends_on it is blocked until those tasks complete.',
    input: z.strictObject({
      root,
      slug,
      title: field.title,
      description: z.optional(field.anyTitle),
      status: z.optional(state),
      ...field.taskContent,
      blocker_cause: field.blockerCause,
      language,
    }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { addTask, recordAuthor }, head) => {
        const added = addTask(draft, input, head);
        recordAuthor(draft, input.slug, context.caller);
        return {
          ...added,
          message: `Added ${added.slug} as ${added.state}.${naming(added.openPredecessors, STILL_OPEN)}`,
        };
      }),
  }),

  describe: define({
    summary: 'Set the label that lists show for a task.',
    input: z.strictObject({ root, slug, description: field.title }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { describeTask, recordAuthor }) => {
        const described = describeTask(draft, input);
        recordAuthor(draft, input.slug, context.caller);
        return { ...described, message: `Relabelled ${input.slug}.` };
      }),
  }),

  edit: define({
    summary: 'Replace parts of a task. Start a list item with [x] to tick it.',
    input: z.strictObject({ root, slug, ...field.taskContent }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { editTask, recordAuthor }) => {
        const edited = editTask(draft, input);
        recordAuthor(draft, input.slug, context.caller);
        return {
          ...edited,
          message: `Edited ${edited.changed.join(', ')} of ${input.slug}, which is ${edited.state ?? ''}.`,
        };
      }),
  }),

  tick: define({
    summary: 'Tick or untick one subtask or acceptance criterion.',
    input: z.strictObject({
      root,
      slug,
      version,
      list: z.enum(['subtasks', 'criteria']),
      index: z.int().check(z.gte(0)),
      done: z.boolean(),
    }),
    callers: PANEL,
    run: (input, context) => change(input, context, (draft, { tickItem }) => tickItem(draft, input)),
  }),

  status: define({
    summary: 'Move a task to a state. With from, only if it is in that state now.',
    input: z.strictObject({ root, slug, state, from: z.optional(state), blocker_cause: field.blockerCause }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { setState }, head) => {
        const moved = setState(draft, input, head);
        return { ...moved, message: `${moved.slug} → ${moved.state}.${naming(moved.openPredecessors, STILL_OPEN)}` };
      }),
  }),

  note: define({
    summary: 'Log a note. With slug it joins that task’s progress; state also moves the task.',
    input: z.strictObject({ root, note: field.text, slug: z.optional(slug), state: z.optional(state) }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { addNote, recordAuthor }, head) => {
        const noted = addNote(draft, input, head);
        if (input.slug) recordAuthor(draft, input.slug, context.caller);
        const where = noted.slug ? ` on ${noted.slug}${noted.state ? `, now ${noted.state}` : ''}` : ' in the log';
        return { ...noted, message: `Noted${where}.${naming(noted.openPredecessors, STILL_OPEN)}` };
      }),
  }),

  checkpoint: define({
    summary: 'Record where the work stands and what comes next.',
    input: z.strictObject({
      root,
      summary: field.text,
      next: z.optional(field.anyText),
      files,
      slug: z.optional(slug),
    }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { writeCheckpoint }) => {
        writeCheckpoint(draft, input);
        return { message: 'Checkpoint saved.' };
      }),
  }),

  complete: define({
    summary: 'Close a task that the owner has accepted, quoting them in signoff. legacy is what is left over.',
    input: z.strictObject({ ...closing, legacy: z.optional(field.anyText) }),
    callers: ANYONE,
    async run(input, context) {
      const { assertOwnersWords } = await import('./relayed-signoff');
      return change(input, context, (draft, { completeTask }) => {
        const closed = completeTask(draft, input, relayedBy(context));
        // A refusal discards the draft. It comes last so that repeating a call that succeeded stays harmless.
        if (!closed.already) assertOwnersWords(draft.root, input, context);
        const lead = closed.already ? `${closed.slug} was already completed` : `Completed ${closed.slug}`;
        return { ...closed, message: `${lead}: ${closed.path}.${naming(closed.released, 'Released')}` };
      });
    },
  }),

  archive: define({
    summary: 'Drop a task that the owner has given up, quoting them in signoff.',
    input: z.strictObject({ ...closing, reason: field.text }),
    callers: ANYONE,
    async run(input, context) {
      const { assertOwnersWords } = await import('./relayed-signoff');
      return change(input, context, (draft, { dropTask }) => {
        const closed = dropTask(draft, input, relayedBy(context));
        assertOwnersWords(draft.root, input, context);
        return {
          ...closed,
          message: `Dropped ${closed.slug}: ${closed.path}.${naming(closed.dependents, LEFT_WAITING)}`,
        };
      });
    },
  }),

  remove: define({
    summary: 'Delete a task that was added by mistake.',
    input: z.strictObject({ root, slug, reason: field.text }),
    callers: ANYONE,
    run: (input, context) =>
      change(input, context, (draft, { removeTask }) => {
        const removed = removeTask(draft, input, context.caller);
        const lead = `Removed ${removed.slug}. Its whole text is kept in ${draft.shown(paths.log)}.`;
        return { ...removed, message: lead + naming(removed.dependents, LEFT_WAITING) };
      }),
  }),
};
