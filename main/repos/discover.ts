import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';

const MAX_DEPTH = 8;
const FOLDERS_AT_ONCE = 16;
/** Usually large and not the user's own, so the scan goes below one only if it is a repository itself. */
const SKIPPED = new Set(['node_modules', 'vendor', 'target', 'venv', '__pycache__', 'Library', 'AppData', 'Pods']);

interface DiscoveryProgress {
  folders: number;
  found: string[];
}

export interface DiscoveryControl {
  signal?: AbortSignal;
  report?: (progress: DiscoveryProgress) => void;
}

/** Finds the wanted folders below some folders, nearest first. It follows no link and enters no hidden folder. */
export async function discoverFolders(
  starts: string[],
  isWanted: (folder: string, entries: Dirent[]) => boolean,
  { signal, report }: DiscoveryControl = {},
) {
  const progress: DiscoveryProgress = { folders: 0, found: [] };
  const distinctStarts = new Set(starts);
  const pending = [...distinctStarts].map((folder) => ({ folder, depth: 0 }));
  while (progress.folders < pending.length && !signal?.aborted) {
    const batch = pending.slice(progress.folders, progress.folders + FOLDERS_AT_ONCE);
    await Promise.all(
      batch.map(async ({ folder, depth }) => {
        const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
        if (isWanted(folder, entries)) progress.found.push(folder);
        const isSkipped = depth > 0 && SKIPPED.has(basename(folder)) && !entries.some(({ name }) => name === '.git');
        for (const entry of depth < MAX_DEPTH && !isSkipped ? entries : []) {
          if (!entry.isDirectory() || entry.name.startsWith('.')) continue;
          const below = join(folder, entry.name);
          if (!distinctStarts.has(below)) pending.push({ folder: below, depth: depth + 1 });
        }
      }),
    );
    progress.folders += batch.length;
    report?.(progress);
  }
  return { folders: progress.folders, found: progress.found.sort(), cancelled: signal?.aborted ?? false };
}
