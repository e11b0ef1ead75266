import { join } from 'node:path';
import { newLedger, tempFolder } from './ledger';

/** A ledger for a user with an empty home of their own. */
export async function userWithLedger() {
  const folder = tempFolder();
  const env = { HOME: folder, USERPROFILE: folder, LEDGERBAR_HOME: join(folder, 'state') };
  return { ...(await newLedger({ env, home: env.LEDGERBAR_HOME })), env, folder, home: env.LEDGERBAR_HOME };
}
