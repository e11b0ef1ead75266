import * as z from 'zod/mini';
import type { Repair } from '../../ledger/changes/repair';
import type { Problem } from '../../ledger/problem';
import type { Conflict } from '../../ledger/real-conflicts';
import { ANYONE, contracts, returns } from '../define';
import { about, flag, root, word } from '../fields';

interface Diagnosis {
  root: string;
  ok: boolean;
  summary: string;
  errors: string[];
  warns: string[];
  problems: Problem[];
  /** The problems in which somebody has to choose between two sides. */
  conflicts: Conflict[];
  /** What `fix` did. */
  repaired: Repair[];
  /** What `fix` would do. */
  repairs: Repair[];
  /** Given back with `fix`, it makes exactly those repairs or none. */
  plan: string | undefined;
}

export const doctorOperations = contracts('doctor', {
  doctor: {
    summary: 'Check the ledger.',
    input: z.strictObject({ root, fix: about('Repair it', flag), plan: word }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Diagnosis>(),
  },
});
