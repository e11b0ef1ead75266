import { here } from '../../fs/lock-owner';
import { isInside, realPath } from '../../fs/paths';
import { checkoutOf } from '../../git/checkout';
import { unlessFailed } from '../../text/refusal';
import type { Ledger } from '../../ledger/ledger';
import { MemoryPlaces } from '../../memory/places';
import { findLedger } from '../../ledger/find';
import { pendingHandOffs } from '../../parked/hand-offs';
import { rememberUse } from '../../repos/recent';
import { deleteExpiredChecks } from '../../review/checks/log';
import { deleteExpiredMessages } from '../messages/expiry';
import { deleteExpired } from '../sessions/all';
import { keepHostEnvironment } from '../sessions/host-environment';
import { keepPrompt } from '../sessions/prompt';
import { newTurn } from '../sessions/session';
import { faultIn, loadSettings } from '../../settings/settings';
import { composeContext } from '../context/compose';
import type { ActiveSession } from '../active-session';
import { type EventOf, inform, type Verdict } from '../events';
import { writesSince } from '../accounting/log-tail';

/** Finds the session's ledger. The events around tool calls take it from the journal, and so load no settings. */
async function locate({ host, journal, runtime }: ActiveSession): Promise<Ledger | undefined> {
  const { session } = journal;
  const { settings, faults } = loadSettings(runtime.home);
  // While the pinned root is not known, the context says why in place of showing some other ledger.
  const ledger = faultIn(faults, ['pinnedRoot']) ? undefined : findLedger(undefined, { ...runtime, caller: 'agent' });
  const hasMemory = !ledger && new MemoryPlaces(settings, runtime.env).hasProjectMemory(runtime.cwd);
  if (ledger ?? hasMemory) await rememberUse(runtime.home, ledger?.root ?? runtime.cwd);
  // Bookkeeping can fail, in a sandbox or on an unreadable log, and must not cost the agent its context.
  const logCursor = (ledger && unlessFailed(() => writesSince(ledger.folder).logCursor)) ?? '';
  const cwd = realPath(runtime.cwd);
  const place = {
    id: session.id,
    host: host.id,
    cwd,
    worktree: ledger && !isInside(ledger.root, cwd) ? checkoutOf(cwd)?.top : undefined,
    root: ledger?.root,
    folder: ledger?.folder,
    pid: runtime.hostPid,
    pidNamespace: here().pidNamespace,
    logCursor,
  };
  const isSame = Object.entries(place).every(([key, value]) => session[key as keyof typeof place] === value);
  if (!isSame) journal.set(place);
  return ledger;
}

export async function startSession(active: ActiveSession, event: EventOf<'session-start'>): Promise<Verdict> {
  const { journal, runtime } = active;
  const ledger = await locate(active);
  keepHostEnvironment(active);
  // A new session is idle already, and saying so again could undo its first prompt, which may be recorded beside this.
  if (!event.isAfterCompaction && journal.session.status !== 'idle') journal.set({ status: 'idle' });
  if (event.takesNoReply) journal.set({ isOwedContext: true });
  const text = event.takesNoReply ? '' : await composeContext(active, ledger, 'all', !active.host.hasResidentSection);
  unlessFailed(() => deleteExpired(runtime.home, runtime.now()));
  unlessFailed(() => deleteExpiredChecks(runtime.home, runtime.now()));
  unlessFailed(() => deleteExpiredMessages(runtime.home, runtime.now()));
  return inform(text);
}

/** Starts counting a new turn, and gives it the parked items that the owner queued. */
async function startOwnersTurn(active: ActiveSession, prompt: string): Promise<void> {
  const { journal, runtime } = active;
  const { id, turn } = journal.session;
  journal.set({ promptedAt: runtime.now(), command: null, openRuns: [], turn: newTurn(turn.number + 1) });
  unlessFailed(() => keepPrompt(runtime.home, id, prompt));
  if (pendingHandOffs(runtime.home).length === 0) return;
  // Few prompts have a hand-off waiting, and the others should not wait for the parked store to load.
  const { takeQueuedItems } = await import('../messages/queued');
  // Where Ledgerbar's home cannot be written they stay queued, and the agent still gets its context.
  await takeQueuedItems(active).catch(() => undefined);
}

export async function startTurn(
  active: ActiveSession,
  { text, isFromOwner, isSubagent, takesNoReply }: EventOf<'prompt'>,
): Promise<Verdict> {
  const { host, journal } = active;
  const ledger = await locate(active);
  journal.set({ status: 'working' });
  if (isFromOwner) await startOwnersTurn(active, text);
  const isTold = !host.hasResidentSection && !takesNoReply;
  const mode = journal.session.isOwedContext ? 'all' : 'changed';
  const told = isTold ? await composeContext(active, ledger, mode, !isSubagent) : '';
  if (isTold && mode === 'all') journal.set({ isOwedContext: false });
  if (isFromOwner) unlessFailed(() => journal.compact());
  return inform(told);
}

export async function residentSection(active: ActiveSession, { hasSection }: EventOf<'section'>): Promise<Verdict> {
  const ledger = await locate(active);
  // Such a host reports no start of a session, but asks for its first section.
  if (!hasSection) keepHostEnvironment(active);
  return inform(await composeContext(active, ledger, hasSection ? 'all-if-changed' : 'all', true));
}
