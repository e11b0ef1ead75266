import { basename, dirname, join, resolve } from 'node:path';
import { realPath } from '../fs/paths';
import type { Hook } from './hook';
import type { FileEdit } from './tool-call';
import { wordMessage } from '../text/message';

const IN_LEDGER = /^(.*)[\\/]_?todo[\\/]((?:tasks|todo)\.md|(?:tasks|archived)[\\/][^\\/]+\.md)$/i;
/** Every guarded memory file matches, and few others do. */
const LIKE_MEMORY = /[\\/](memory[\\/]|(memory|user|identity|soul)\.md$)/i;

async function checkMemory({ context }: Hook, path: string): Promise<string | undefined> {
  const [{ MemoryPlaces }, { faultIn, loadSettings, MEMORY_PLACES }] = await Promise.all([
    import('../memory/places'),
    import('../settings/settings'),
  ]);
  const { settings, faults } = loadSettings(context.home);
  const fault = faultIn(faults, MEMORY_PLACES);
  if (fault && /\.md$/i.test(path))
    return `This may be a memory file, which cannot be told now: ${wordMessage(fault.reason)}`;
  if (!new MemoryPlaces(settings, context.env).isGuarded(path)) return undefined;
  return settings.memoryReadOnly
    ? 'Memory is read-only here.'
    : 'Memory files are shared with other programs. Change them with memory_append or memory_edit, which lock them and keep a backup.';
}

/** Why an edit is refused, if one is. */
export async function checkEdits(hook: Hook, edits: FileEdit[]): Promise<string | undefined> {
  for (const edit of edits) {
    const given = resolve(hook.context.cwd, edit.path);
    for (const path of new Set([given, realPath(join(realPath(dirname(given)), basename(given)))])) {
      const [, root, file] = IN_LEDGER.exec(path) ?? [];
      const reason =
        (root !== undefined &&
          file &&
          (await import('./guard-ledger')).checkLedgerEdit(hook, { ...edit, path }, root, file)) ||
        (LIKE_MEMORY.test(path) && (await checkMemory(hook, path)));
      if (reason) return reason;
    }
  }
  return undefined;
}
