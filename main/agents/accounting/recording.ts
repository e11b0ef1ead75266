// Tells the review store what a session does in a checkout. A failure here never reaches the agent.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { realPath } from '../../fs/paths';
import { checkoutOf } from '../../git/checkout';
import { EditLog, type Editor } from '../../review/edits/log';
import { reachOf } from '../../review/edits/reach';
import type { Recorder } from '../../review/edits/record';
import { unlessFailed } from '../../text/refusal';
import type { ActiveSession } from '../active-session';
import type { ShellCommand, ToolCall } from '../events';
import type { Session } from '../sessions/session';

/** A word of a command that may lead out of the session's checkout. */
const FAR_PATH = /(?<=^|[\s"'=>])(?:\/|\.\.[\\/]|[A-Za-z]:[\\/])[^\s"';&|)]+/g;
const MAX_FAR_PATHS = 8;

function editorOf({ id, root, doing, started }: Session): Editor {
  const startedAt = (slug: string) => (Object.hasOwn(started, slug) ? (started[slug] ?? 0) : 0);
  return { session: id, root, tasks: doing.toSorted((a, b) => startedAt(b) - startedAt(a)) };
}

/** Only repositories with a ledger are recorded: the session's own, and those that another session has worked in. */
function isWatched({ journal, runtime }: ActiveSession, { store }: EditLog): boolean {
  if (existsSync(store.folder)) return true;
  const { root } = journal.session;
  const own = root === undefined ? undefined : checkoutOf(root);
  return own !== undefined && EditLog.of(runtime.home, own).store.folder === store.folder;
}

function logsAt(active: ActiveSession, places: string[]): EditLog[] {
  const { home, cwd } = active.runtime;
  const checkouts = places.flatMap((place) => checkoutOf(realPath(resolve(cwd, place))) ?? []);
  const distinct = new Map(checkouts.map((checkout) => [checkout.top, checkout]));
  return [...distinct.values()].map((checkout) => EditLog.of(home, checkout)).filter((log) => isWatched(active, log));
}

/** Where a command may change files in ways that no hook sees. */
function placesOf(call: ShellCommand): string[] {
  const named = [...new Set(call.command.match(FAR_PATH))].slice(0, MAX_FAR_PATHS);
  return [call.folder, ...named];
}

function notePresence(active: ActiveSession, places: string[]): void {
  const editor = editorOf(active.journal.session);
  for (const log of logsAt(active, places)) log.notePresence(editor, active.runtime.now());
}

function recorderOf(active: ActiveSession): Recorder {
  const { home, cwd, now } = active.runtime;
  return { home, cwd, at: now(), editor: editorOf(active.journal.session), isWatched: (log) => isWatched(active, log) };
}

/** For a call that the guards let through. */
export async function recordCallStart(active: ActiveSession, call: ToolCall): Promise<void> {
  // A command changes files while it runs, and a review may be read before it ends.
  if (call.kind === 'shell') unlessFailed(() => notePresence(active, placesOf(call)));
  if (call.kind !== 'file-edits') return;
  const { announceEdits } = await import('../../review/edits/record');
  unlessFailed(() => announceEdits(recorderOf(active), call.edits));
}

export async function recordCallEnd(active: ActiveSession, call: ToolCall, hasFailed: boolean): Promise<void> {
  if (call.kind === 'shell') unlessFailed(() => notePresence(active, placesOf(call)));
  if (call.kind !== 'file-edits') return;
  const { forgetEdits, recordEdits } = await import('../../review/edits/record');
  unlessFailed(() => (hasFailed ? forgetEdits : recordEdits)(recorderOf(active), call.edits));
}

export function recordTakingUp(active: ActiveSession, slug: string): void {
  const { id: session, root, promptedAt } = active.journal.session;
  const at = active.runtime.now();
  const editor = { session, root, tasks: [slug] };
  unlessFailed(() => {
    for (const log of logsAt(active, ['.'])) {
      log.append({ kind: 'taking-up', at, reach: reachOf(at, promptedAt), ...editor });
      log.notePresence(editor, at);
    }
  });
}
