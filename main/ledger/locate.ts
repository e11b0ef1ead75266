import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, realPath } from '../fs/paths';
import { isLink } from '../fs/read';
import { refusal } from '../text/refusal';
import { followTrustedLinks, isTrusted, targetOf } from '../repos/trusted-links';
import { LEDGER_FOLDERS, paths } from './layout';
import { Ledger } from './ledger';
import { foreignEntry, hasLedgerNames, holdsLedger } from './recognise';

function leadsIntoRepository({ root, folder }: Ledger): boolean {
  const target = targetOf(folder);
  const base = realPath(root);
  return target !== undefined && target !== base && isInside(base, target) && !isInside(join(base, '.git'), target);
}

/** Refuses a ledger folder that is a link which the owner has not trusted. */
function assertTrusted({ root, folder }: Ledger): void {
  followTrustedLinks(root, folder);
}

function isUsable(ledger: Ledger): boolean {
  if (!isLink(ledger.folder) || leadsIntoRepository(ledger) || isTrusted(ledger.folder)) return holdsLedger(ledger);
  // No file is opened through the link. Names alone decide whether to pass it by, or to say that it needs trust.
  if (hasLedgerNames(ledger) || (ledger.name === '_todo' && existsSync(join(ledger.folder, paths.index)))) {
    assertTrusted(ledger);
  }
  return false;
}

/** The ledger directly in a folder. */
export function ledgerIn(root: string): Ledger | undefined {
  return LEDGER_FOLDERS.map((name) => new Ledger(root, name)).find(isUsable);
}

/** Where a new ledger goes in a folder that has none. Refuses a place that holds anything of somebody else's. */
export function newLedgerIn(root: string): Ledger {
  const ledger = new Ledger(root, '_todo');
  assertTrusted(ledger);
  const entry = foreignEntry(ledger);
  if (entry !== undefined) {
    throw refusal('ledger.foreign-folder', { path: join(ledger.folder, entry), folder: ledger.folder });
  }
  return ledger;
}
