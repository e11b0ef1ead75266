import * as z from 'zod/mini';
import { explainMessage } from '../text/message';
import { isRefusal } from '../text/refusal';
import { ACTIONS, failedEnvelope } from '../ledger/context/envelope';
import { listTasks } from '../ledger/listing';
import { describeProblem } from '../ledger/problem';
import { readSettings } from '../settings/settings';
import { ANYONE, define } from './define';
import { between, flag, root, slug, state, title, word } from './fields';
import { openLedger } from '../ledger/find';

/** These write nothing, apart from `doctor` with `fix`. */
export const readingOperations = {
  list: define({
    summary: 'List the open tasks.',
    input: z.strictObject({ root, status: z.optional(state) }),
    callers: ANYONE,
    async run(input, context) {
      const ledger = await openLedger(input.root, context);
      const { rows, problems } = listTasks(ledger);
      const tasks = rows.flatMap(({ slug, state, label }) =>
        state === (input.status ?? state) ? { slug, state, label } : [],
      );
      return { root: ledger.root, tasks, problems: problems.map((problem) => describeProblem(ledger, problem)) };
    },
  }),

  show: define({
    summary: 'Read a task, open or closed.',
    input: z.strictObject({ root, slug }),
    callers: ANYONE,
    async run(input, context) {
      const ledger = await openLedger(input.root, context);
      return (await import('../ledger/show')).showTask(ledger, input.slug);
    },
  }),

  snapshot: define({
    summary: 'Summarise the ledger: feedback, counts, work in progress, checkpoint and log.',
    input: z.strictObject({ root }),
    callers: ANYONE,
    async run(input, context) {
      const [ledger, { snapshotText }] = await Promise.all([
        openLedger(input.root, context),
        import('../ledger/snapshot'),
      ]);
      return {
        root: ledger.root,
        snapshot: snapshotText(ledger, context.now(), readSettings(context.home).snapshotCharacters),
      };
    },
  }),

  context: define({
    summary: 'Read part of the ledger, a page at a time. task needs slug; log needs ref.',
    input: z.strictObject({
      root,
      action: z.enum(ACTIONS),
      slug: word,
      section: word,
      archive: flag,
      ref: word,
      status: word,
      limit: between(1, 200),
      cursor: word,
      max_bytes: between(200, 32_768),
    }),
    callers: ANYONE,
    async run(input, context) {
      let ledger;
      try {
        ledger = await openLedger(input.root, context);
        return (await import('../ledger/context/read')).readContext(ledger, input, context.now());
      } catch (error) {
        if (!isRefusal(error)) throw error;
        const text = context.advice ? explainMessage(error.reason, context.advice) : error.message;
        return failedEnvelope(input.action, ledger?.root, error.code, text);
      }
    },
  }),

  doctor: define({
    summary: 'Check the ledger. With fix, repair what the task files settle.',
    input: z.strictObject({ root, fix: flag, plan: word }),
    callers: ANYONE,
    run: async (input, context) => (await import('./doctor')).doctor(input, context),
  }),

  search: define({
    summary: 'Search tasks, the log, parked items and memory.',
    input: z.strictObject({ root, text: title, all: flag, limit: between(1, 1000) }),
    callers: ANYONE,
    run: async (input, context) => (await import('./search')).search(input, context),
  }),
};
