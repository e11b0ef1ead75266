// Codex sends no event when a turn fails, nor when the owner grants a command.
import type { Session } from '../../agents/sessions/session';
import type { HostReport } from '../../agents/waiting/true-state';
import { readBytes } from '../../fs/read';
import { unlessFailed } from '../../text/refusal';
import { fieldsIn, textIn } from '../protocol/fields';

const TAIL_BYTES = 16_384;

/** The provider's answer often stands in the place of the message, as JSON. */
function errorText(error: unknown): string {
  const text = textIn(fieldsIn(error).message);
  return textIn(fieldsIn(fieldsIn(unlessFailed((): unknown => JSON.parse(text))).error).message) || text;
}

/** The transcript's last line tells of a turn's end. */
function turnEnd({ statusFile, workingSince }: Session): HostReport | undefined {
  const tail = statusFile === undefined ? undefined : readBytes(statusFile, Infinity, TAIL_BYTES);
  const lastLine = tail?.toString().trimEnd().split('\n').at(-1) ?? '';
  const record = fieldsIn(unlessFailed((): unknown => JSON.parse(lastLine)));
  const { type, error } = fieldsIn(record.payload);
  const since = Date.parse(textIn(record.timestamp));
  const hasEnded = (type === 'task_complete' || type === 'turn_aborted') && since >= workingSince;
  if (!hasEnded) return undefined;
  return { status: 'idle', failure: error ? { text: errorText(error), since } : undefined };
}

/** The command lines of a process's children that are at most `ageMs` old. */
function recentChildren(pid: number, ageMs: number): string[] {
  // Not imported, because every hook would pay for loading it.
  const { execFileSync } = process.getBuiltinModule('node:child_process');
  const columns = ['-o', 'ppid=', '-o', 'etime=', '-o', 'args='];
  const listing = execFileSync('/bin/ps', ['-A', '-ww', ...columns], { encoding: 'utf8', timeout: 2000 });
  const lines = listing.matchAll(/^\s*(\d+)\s+(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+) (.*)/gm);
  return [...lines].flatMap(([, parent, days = 0, hours = 0, minutes, seconds, commandLine = '']) => {
    const age = ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
    // ps counts in whole seconds.
    return Number(parent) === pid && (age - 1) * 1000 <= ageMs ? commandLine : [];
  });
}

/** A shell may hand its process over to the command, which keeps the words but not the quotes. */
function isRunOf(command: string, commandLine: string): boolean {
  const words = command.match(/[A-Za-z\d]+/g) ?? [];
  return words.length > 0 && words.every((word) => commandLine.includes(word));
}

function areDialogsGranted({ pid, waits }: Session): boolean {
  const dialogs = waits.filter(({ dialog }) => dialog);
  if (pid === undefined || dialogs.length === 0 || process.platform === 'win32') return false;
  return dialogs.every(
    ({ tool, text, since }) =>
      tool === 'Bash' && recentChildren(pid, Date.now() - since).some((child) => isRunOf(text, child)),
  );
}

export function reportOn(session: Session): HostReport | undefined {
  return turnEnd(session) ?? (areDialogsGranted(session) ? { status: 'working' } : undefined);
}
