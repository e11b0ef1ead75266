import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { LEDGER_FOLDERS } from '../ledger/layout';
import { ledgerIn } from '../ledger/locate';

const MAX_DEPTH = 8;
const FOLDERS_AT_ONCE = 16;
/** Large, and never home to a repository of the user's own. */
const SKIPPED = new Set(['node_modules', 'vendor', 'target', 'venv', '__pycache__', 'Library', 'AppData', 'Pods']);

export interface ScanProgress {
  folders: number;
  found: string[];
}

export interface ScanControl {
  signal?: AbortSignal;
  report?: (progress: ScanProgress) => void;
  /** A folder with memory files is wanted too. */
  hasMemory?: (folder: string, entries: Dirent[]) => boolean;
}

function hasLedger(folder: string, entries: Dirent[]): boolean {
  try {
    return entries.some(({ name }) => LEDGER_FOLDERS.some((each) => each === name)) && ledgerIn(folder) !== undefined;
  } catch {
    return false;
  }
}

/** Finds ledgers below a folder, nearest first. It follows no link and enters no hidden folder. */
export async function scanForLedgers(start: string, { signal, report, hasMemory }: ScanControl = {}) {
  const progress: ScanProgress = { folders: 0, found: [] };
  const pending = [{ folder: start, depth: 0 }];
  while (progress.folders < pending.length && !signal?.aborted) {
    const batch = pending.slice(progress.folders, progress.folders + FOLDERS_AT_ONCE);
    await Promise.all(
      batch.map(async ({ folder, depth }) => {
        const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
        if (hasLedger(folder, entries) || hasMemory?.(folder, entries)) progress.found.push(folder);
        for (const entry of depth < MAX_DEPTH ? entries : []) {
          if (!entry.isDirectory() || entry.name.startsWith('.') || SKIPPED.has(entry.name)) continue;
          pending.push({ folder: join(folder, entry.name), depth: depth + 1 });
        }
      }),
    );
    progress.folders += batch.length;
    report?.(progress);
  }
  return { folders: progress.folders, found: progress.found.sort(), cancelled: signal?.aborted ?? false };
}
