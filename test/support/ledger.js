import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { copyFiles, samples } from './folders';
import { ledgerAt } from './ledger-at';

/** A real folder that is deleted when the test ends. */
export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ledgerbar-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function newLedger(context) {
  const ledger = ledgerAt(tempFolder(), context);
  await ledger.run('init');
  return ledger;
}

export function sampleLedger(name, context) {
  return ledgerAt(copyFiles(join(samples, 'ledgers', name), tempFolder()), context);
}

export const SIGNED = { evidence: 'Tests pass', signoff: 'Close it' };

/** A ledger with the task `p`, and `c`, which waits for it. */
export async function waitingPair() {
  const ledger = await newLedger();
  await ledger.run('add', { slug: 'p', title: 'P' });
  await ledger.run('add', { slug: 'c', title: 'C', depends_on: ['p'] });
  return ledger;
}

export async function acceptAsOwner({ run }, slug, words) {
  return run('accept', { slug, words, version: (await run('show', { slug })).version }, { caller: 'panel' });
}

export const taskOf = async ({ run }, slug) => (await run('show', { slug })).task;
