import { resolve } from 'node:path';
import { fingerprint } from '../../fs/digest';
import { recordCallStart } from '../accounting/recording';
import type { ActiveSession } from '../active-session';
import { type FileEdit, PROCEED, type ShellCommand, type ToolCall, type Verdict } from '../events';
import type { ShellWrite } from './shell/programs';

const MAY_CLOSE_TASK = /\b(complete|archive)\b[^]*--signoff\b/;
const MAY_NAME_GUARDED_FILE = /todo\b|memory|(user|identity|soul)\.md/i;
const MAY_WRITE = {
  bash: />|\b(tee|g?sed|perl|cp|mv|dd|truncate|sponge)\b/,
  powershell: />|\b((set|add|clear)-content|out-file|new-item|tee|copy|move|ac|clc|ni|cpi?|mi|mv)\b/i,
};
const MAY_BE_GUARDED = /\.md$|[\\/]memory[\\/]/i;
const KEPT_WORDS = 200;

/** Leaves a trace by which `ledgerbar`, if this command runs it, can tell which session is calling. */
function recordCommand({ journal, runtime }: ActiveSession, command: string): void {
  const words = new Set(MAY_CLOSE_TASK.test(command) ? command.split(/[\s"'`;&|()=]+/) : []);
  const kept = [...words].slice(0, KEPT_WORDS).map((word) => fingerprint(word));
  journal.set({ command: { at: runtime.now(), words: kept } });
}

async function writesOf(
  { runtime }: ActiveSession,
  { command, language, folder }: ShellCommand,
): Promise<ShellWrite[]> {
  if (language === 'other' || !MAY_WRITE[language].test(command)) return [];
  const cwd = resolve(runtime.cwd, folder);
  if (!MAY_NAME_GUARDED_FILE.test(`${cwd} ${command}`)) return [];
  if (language === 'powershell') {
    const { powerShellWrites } = await import('./powershell/writes');
    return powerShellWrites(command, cwd);
  }
  const { shellWrites } = await import('./shell/writes');
  return shellWrites(command, cwd, runtime.env.HOME);
}

async function guardFiles(active: ActiveSession, edits: (FileEdit | ShellWrite)[]): Promise<Verdict> {
  const suspects = edits
    .map((edit) => ({ ...edit, path: resolve(active.runtime.cwd, edit.path) }))
    .filter(({ path }) => MAY_BE_GUARDED.test(path));
  if (suspects.length === 0) return PROCEED;
  const { whyRefused } = await import('./files');
  const reason = await whyRefused(active.runtime, suspects);
  return reason === undefined ? PROCEED : { kind: 'deny', reason };
}

/** The original plugin's tools of these names do not check a sign-off themselves, so it is checked before they run. */
async function guardSignoff({ journal, runtime }: ActiveSession, tool: string, signoff: unknown): Promise<Verdict> {
  const closesTask = tool === 'todo_complete' || tool === 'todo_archive';
  if (!closesTask || typeof signoff !== 'string' || signoff === '') return PROCEED;
  const { checkSignoff } = await import('./signoff');
  return checkSignoff(runtime.home, journal.session.id, signoff);
}

/** Most calls are cleared by a glance at their text, before any more code is loaded. */
async function guard(active: ActiveSession, call: ToolCall): Promise<Verdict> {
  switch (call.kind) {
    case 'our-tool': {
      if (call.callId) active.journal.record({ kind: 'call', id: call.callId, cwd: active.runtime.cwd });
      const verdict = await guardSignoff(active, call.name, call.input.signoff);
      // A call without an id can be told from other sessions' only by being under way, as a command is.
      if (!call.callId && verdict.kind === 'proceed') recordCommand(active, '');
      return verdict;
    }
    case 'file-edits':
      return guardFiles(active, call.edits);
    case 'shell': {
      const verdict = await guardFiles(active, await writesOf(active, call));
      if (verdict.kind === 'proceed') recordCommand(active, call.command);
      return verdict;
    }
    default:
      return PROCEED;
  }
}

export async function beforeTool(active: ActiveSession, call: ToolCall): Promise<Verdict> {
  const verdict = await guard(active, call);
  if (verdict.kind === 'proceed') await recordCallStart(active, call);
  return verdict;
}
