import { assertNotHeld, type Worker } from '../../ledger/changes/claim';
import { completeTask, dropTask } from '../../ledger/changes/close';
import { describeTask, tickItem } from '../../ledger/changes/edit';
import { initLedger } from '../../ledger/changes/init';
import { addNote, writeCheckpoint } from '../../ledger/changes/note';
import { recordAuthor, removeTask } from '../../ledger/changes/remove';
import { setState } from '../../ledger/changes/state';
import type { Draft } from '../../ledger/draft';
import { ledgerToCreate } from '../../ledger/find';
import { paths } from '../../ledger/layout';
import type { Channel } from '../../ledger/states';
import { rememberUse } from '../../repos/recent';
import { change, naming, STILL_OPEN, writeLedger } from '../change-ledger';
import type { Context, Handlers } from '../define';
import { changeAndSend } from '../messages/sending';
import { withTaskMessages } from '../messages/taking-up';
import type { taskOperations } from './contract';
import { assertOwnersWords } from './relayed-signoff';
import { addAndReport, editAndReport } from './reports';

const LEFT_WAITING = 'These depend on it and need their depends_on edited';

/** Whoever types `complete` or `archive`, the sign-off is a quotation. The owner's own word comes through `accept`. */
const relayedBy = ({ caller }: Context) => (caller === 'panel' ? caller : 'agent');

export const handlers: Handlers<typeof taskOperations> = {
  async init(input, context) {
    const ledger = ledgerToCreate(input.root, context);
    const { root, created } = await writeLedger(ledger, context, (draft) => initLedger(draft, input));
    await rememberUse(context.home, root);
    const message = created ? `Created a ledger in ${ledger.folder}.` : `${ledger.folder} is already a ledger.`;
    const { otherTrackersNotice } = await import('../import/notice');
    return { root, created, message: message + otherTrackersNotice(root) };
  },

  add: (input, context) =>
    change({ ...input, mayBeNew: true }, context, (draft, worker) =>
      addAndReport(draft, input, worker, context.caller),
    ),

  describe: (input, context) =>
    change(input, context, (draft) => {
      const described = describeTask(draft, input);
      recordAuthor(draft, input.slug, context.caller);
      return { ...described, message: `Relabelled ${input.slug}.` };
    }),

  edit: (input, context) => change(input, context, (draft) => editAndReport(draft, input, context.caller)),

  tick: (input, context) => change(input, context, (draft) => tickItem(draft, input)),

  status: (input, context) =>
    change(input, context, (draft, worker) => {
      const moved = setState(draft, input, worker);
      return { ...moved, message: `${moved.slug} → ${moved.state}.${naming(moved.openPredecessors, STILL_OPEN)}` };
    }).then((moved) => withTaskMessages(moved, context)),

  async note(input, context) {
    const { slug, note: text } = input;
    function write(draft: Draft, worker: Worker, sentVia?: Channel) {
      const noted = addNote(draft, { ...input, sentVia }, worker);
      if (slug) recordAuthor(draft, slug, context.caller);
      const move = noted.state ? `, now ${noted.state}` : '';
      const where = noted.slug ? `on ${noted.slug}${move}` : 'in the log';
      return { ...noted, message: `Noted ${where}.${naming(noted.openPredecessors, STILL_OPEN)}` };
    }
    if (!slug || context.caller === 'agent') return withTaskMessages(await change(input, context, write), context);
    return changeAndSend({ ...input, slug }, context, (draft, post, worker) => {
      const noted = write(draft, worker, post.hasAgent ? context.caller : undefined);
      post.send({ kind: 'note', text, awaitsStart: !post.hasAgent });
      return noted;
    });
  },

  checkpoint: (input, context) =>
    change(input, context, (draft, worker) => {
      writeCheckpoint(draft, input, worker);
      return { message: 'Checkpoint saved.' };
    }),

  async complete(input, context) {
    const { openReviewed } = await import('../work/open-reviewed');
    const { deliver } = await import('../../review/delivered');
    // A task that cannot be opened is refused by the change itself, which says why.
    const reviewed = await openReviewed(input, context).catch(() => undefined);
    return deliver(reviewed, undefined, (delivered) =>
      change(input, context, (draft) => {
        const closed = completeTask(draft, { ...input, delivered }, relayedBy(context));
        // A refusal discards the draft. It comes last so that repeating a call that succeeded stays harmless.
        if (!closed.already) assertOwnersWords(draft.root, input, context);
        const lead = closed.already ? `${closed.slug} was already completed` : `Completed ${closed.slug}`;
        return { ...closed, message: `${lead}: ${closed.path}.${naming(closed.released, 'Released')}` };
      }),
    );
  },

  archive: (input, context) =>
    change(input, context, (draft) => {
      const closed = dropTask(draft, input, relayedBy(context));
      assertOwnersWords(draft.root, input, context);
      const waiting = naming(closed.dependents, LEFT_WAITING);
      return { ...closed, message: `Dropped ${closed.slug}: ${closed.path}.${waiting}` };
    }),

  remove: (input, context) =>
    change(input, context, (draft, worker) => {
      const task = draft.task(input.slug);
      if (task) assertNotHeld(task, worker);
      const removed = removeTask(draft, input, context.caller);
      const lead = `Removed ${removed.slug}. Its whole text is kept in ${draft.shown(paths.log)}.`;
      return { ...removed, message: lead + naming(removed.dependents, LEFT_WAITING) };
    }),
};
