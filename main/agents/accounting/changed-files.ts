import { basename, dirname, join, resolve } from 'node:path';
import { isInside, realPath } from '../../fs/paths';
import type { ActiveSession } from '../active-session';
import type { ShellCommand, ToolCall } from '../events';
import type { Session } from '../sessions/session';

const DISCARDED_OUTPUT = />\s*(&[\d-]|\/dev\/\w+|\$null\b)/g;
const MAY_CHANGE_FILES = {
  bash: />|\b(tee|cp|mv|rm|touch|dd|truncate|sponge|patch|apply|perl)\b|\bg?sed\b[^]*\s--?[nErsuz]*i/,
  powershell:
    />|\b((set|add|clear)-content|out-file|(new|remove|rename)-item|tee|copy|move|ac|clc|r?ni|cpi?|mi|mv|ri|rm|del|erase|rd|rmdir|ren|apply)\b/i,
};

/** Whether a file is in the project that the session works on, and outside its ledger. */
function isWorkFile({ root, worktree, folder = '' }: Session, file: string): boolean {
  const parent = realPath(dirname(file));
  return [root, worktree].some((top) => top !== undefined && isInside(top, parent)) && !isInside(folder, parent);
}

/** Most commands are cleared by a glance at their text, before the parser is loaded. */
async function commandChangesWork({ journal, runtime }: ActiveSession, call: ShellCommand): Promise<boolean> {
  const { command, language } = call;
  if (language === 'other' || !MAY_CHANGE_FILES[language].test(command.replace(DISCARDED_OUTPUT, ''))) return false;
  const { filesChangedByBash, filesChangedByPowerShell } = await import('./shell-changes');
  const cwd = resolve(runtime.cwd, call.folder);
  const files =
    language === 'bash' ? filesChangedByBash(command, cwd, runtime.env.HOME) : filesChangedByPowerShell(command, cwd);
  return files.some((file) => isWorkFile(journal.session, file));
}

/**
 * What a call that succeeded did to files. `isWrite` says that it plainly changed some: a command that only may have,
 * or that saved its output outside the project, is none. `edited` are the project's files that an editing tool changed.
 */
export async function changesBy(
  active: ActiveSession,
  call: ToolCall,
): Promise<{ isWrite: boolean; edited: string[] }> {
  const { session } = active.journal;
  if (call.kind === 'shell' && session.root) return { isWrite: await commandChangesWork(active, call), edited: [] };
  const files = call.kind === 'file-edits' ? call.edits.map(({ path }) => resolve(active.runtime.cwd, path)) : [];
  const edited = files.filter((file) => isWorkFile(session, file));
  return { isWrite: files.length > 0, edited: edited.map((file) => join(realPath(dirname(file)), basename(file))) };
}
