import * as z from 'zod/mini';
import type { readLastScan } from '../../parked/scan/last-scan';
import { ANYONE, COMMAND_LINE, contracts, PANEL, type Result, returns } from '../define';
import { about, flag, word } from '../fields';

/** The end-of-turn scan for deferred work. */
export const scanOperations = contracts('scan', {
  'scan.last': {
    summary: 'How the last end-of-turn scan went.',
    input: z.strictObject({}),
    callers: ANYONE,
    effect: 'reads',
    output: returns<{ last: Result<typeof readLastScan> }>(),
  },

  'scan.endpoint': {
    summary: 'The address that the scan’s API key is for.',
    input: z.strictObject({}),
    callers: COMMAND_LINE,
    effect: 'reads',
    output: returns<{ url: string }>(),
  },

  'scan.has-key': {
    summary: 'Whether the keychain has a key for the scan’s endpoint.',
    input: z.strictObject({}),
    callers: PANEL,
    effect: 'reads',
    output: returns<{ hasKey: boolean }>(),
  },

  'scan.key': {
    summary: 'Put the scan’s API key in the system keychain. It is read from standard input.',
    input: z.strictObject({ key: word, remove: about('Take the key out of the keychain', flag) }),
    callers: COMMAND_LINE,
    effect: 'writes',
    output: returns<{ message: string }>(),
  },
});
