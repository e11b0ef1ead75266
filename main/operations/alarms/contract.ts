import * as z from 'zod/mini';
import { contracts, PANEL, returns } from '../define';

/** A stale row's `root` and `id`. */
const row = { root: z.string(), id: z.string() };

export const alarmOperations = contracts('alarms', {
  'alarm.snooze': {
    summary: 'Keep a stale row out of the Inbox until a time. A time that has passed ends its snooze.',
    input: z.strictObject({ ...row, until: z.number() }),
    callers: PANEL,
    effect: 'writes',
    output: returns<{ id: string }>(),
  },

  'alarm.dismiss': {
    summary: 'Keep a stale row out of the Inbox until its task stalls again, or its checkout falls behind again.',
    input: z.strictObject(row),
    callers: PANEL,
    effect: 'writes',
    output: returns<{ id: string }>(),
  },

  'alarm.restore': {
    summary: 'Take back the last dismissal of a stale row.',
    input: z.strictObject(row),
    callers: PANEL,
    effect: 'writes',
    output: returns<{ id: string }>(),
  },
});
