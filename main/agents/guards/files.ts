import { basename, dirname, join } from 'node:path';
import { realPath } from '../../fs/paths';
import { wordMessage } from '../../text/message';
import type { Runtime } from '../active-session';
import type { FileEdit } from '../events';
import type { ShellWrite } from './shell/programs';

const IN_LEDGER =
  /^(.*)[\\/]_?todo[\\/]((?:tasks|todo)\.md|context[\\/](?:now|log)\.md|(?:tasks|archived)[\\/][^\\/]+\.md)$/i;
/** Every guarded memory file matches, and few others do. */
const LIKE_MEMORY = /[\\/](memory[\\/]|(memory|user|identity|soul)\.md$)/i;

async function checkMemory(runtime: Runtime, path: string): Promise<string | undefined> {
  const [{ MemoryPlaces }, { faultIn, loadSettings, MEMORY_PLACES }] = await Promise.all([
    import('../../memory/places'),
    import('../../settings/settings'),
  ]);
  const { settings, faults } = loadSettings(runtime.home);
  const fault = faultIn(faults, MEMORY_PLACES);
  if (fault && /\.md$/i.test(path)) {
    return `This may be a memory file, which cannot be told now: ${wordMessage(fault.reason)}`;
  }
  if (!new MemoryPlaces(settings, runtime.env).isGuarded(path)) return undefined;
  return settings.memoryReadOnly
    ? 'Memory is read-only here.'
    : 'Memory files are shared with other programs. Change them with memory_append or memory_edit, which lock them and keep a backup.';
}

async function checkLedger(edit: FileEdit | ShellWrite): Promise<string | undefined> {
  const [, root, file] = IN_LEDGER.exec(edit.path) ?? [];
  if (root === undefined || file === undefined) return undefined;
  const { checkLedgerEdit } = await import('./ledger');
  return checkLedgerEdit(edit, root, file);
}

/** Why one of these edits is refused, if one is. Their paths are absolute. */
export async function whyRefused(runtime: Runtime, edits: (FileEdit | ShellWrite)[]): Promise<string | undefined> {
  for (const edit of edits) {
    // The file may not exist yet, so links among its folders are followed first.
    const target = realPath(join(realPath(dirname(edit.path)), basename(edit.path)));
    for (const path of new Set([edit.path, target])) {
      let reason = await checkLedger({ ...edit, path });
      if (LIKE_MEMORY.test(path)) reason ??= await checkMemory(runtime, path);
      if (reason !== undefined) return reason;
    }
  }
  return undefined;
}
