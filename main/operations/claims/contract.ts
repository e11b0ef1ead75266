import * as z from 'zod/mini';
import type { askOwner, startTask, submitTask } from '../../ledger/changes/work';
import type { Changed } from '../change-ledger';
import { ANYONE, contracts, type Result, returns } from '../define';
import { about, flag, listOf, root, slug, taskContent, text, title } from '../fields';

export const claimOperations = contracts('claims', {
  claim: {
    summary: 'Claim a task, adding it if new. Gives its brief and messages.',
    input: z.strictObject({
      root,
      slug: about('Task id, kebab-case', z.string()),
      title: about('If new', z.optional(title)),
      goal: taskContent.goal,
      criteria: taskContent.criteria,
      take_over: about('From a live session', flag),
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof startTask>>>(),
  },

  ask: {
    summary: 'Block a task to ask the owner.',
    input: z.strictObject({
      root,
      slug,
      question: about('Clear on its own', text),
      options: about('Answers to pick', z.optional(listOf(title))),
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof askOwner>>>(),
  },

  submit: {
    summary: 'Hand work in for review.',
    input: z.strictObject({
      root,
      slug,
      summary: about('Changes, checks, what is left', text),
      met: about('Criteria met, by number', z.optional(listOf(text))),
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Changed<Result<typeof submitTask>>>(),
  },
});
