import { realPath } from '../fs/paths';
import { unlessFailed } from '../text/refusal';
import type { Ledger } from '../ledger/ledger';
import { MemoryPlaces } from '../memory/places';
import { findLedger } from '../ledger/find';
import { pendingHandOffs } from '../parked/hand-offs';
import { rememberUse } from '../repos/recent';
import { deleteExpired } from '../agents/sessions/all';
import { isHumanPrompt, keepPrompt } from '../agents/sessions/prompt';
import { newTurn, noCalls } from '../agents/sessions/session';
import { faultIn, loadSettings } from '../settings/settings';
import { composeContext } from './context';
import type { Hook, Verdict } from './hook';
import { writesSince } from './log-tail';

const adding = (text: string): Verdict => (text ? { add: text } : undefined);

/** Finds the session's ledger. The hooks around tool calls take it from the journal, and so load no settings. */
async function locate({ host, journal, context }: Hook): Promise<Ledger | undefined> {
  const { session } = journal;
  const { settings, faults } = loadSettings(context.home);
  // While the pinned root is not known, the context says why in place of showing some other ledger.
  const ledger = faultIn(faults, ['pinnedRoot']) ? undefined : findLedger(undefined, context);
  const hasMemory = !ledger && new MemoryPlaces(settings, context.env).hasProjectMemory(context.cwd);
  if (ledger ?? hasMemory) await rememberUse(context.home, ledger?.root ?? context.cwd);
  // Bookkeeping can fail, in a sandbox or on an unreadable log, and must not cost the agent its context.
  const mark = (ledger && unlessFailed(() => writesSince(ledger.folder).mark)) ?? '';
  // Codex starts a hook through a shell, which may not be replaced by it.
  const pid = host === 'codex' || process.platform === 'win32' ? undefined : process.ppid;
  const place = {
    id: session.id,
    host,
    cwd: realPath(context.cwd),
    root: ledger?.root,
    folder: ledger?.folder,
    pid,
    mark,
  };
  const isSame = Object.entries(place).every(([key, value]) => session[key as keyof typeof place] === value);
  if (!isSame) journal.set({ ...place, ...(mark !== session.mark && { sinceWrite: noCalls() }) });
  return ledger;
}

export async function startSession(hook: Hook): Promise<Verdict> {
  const { journal, context, input } = hook;
  const ledger = await locate(hook);
  if (input.source !== 'compact') journal.set({ status: 'idle' });
  const text = await composeContext(hook, ledger, 'all');
  unlessFailed(() => deleteExpired(context.home, context.now()));
  return adding(text);
}

export async function startTurn(hook: Hook): Promise<Verdict> {
  const { host, journal, context, input } = hook;
  const { session } = journal;
  const prompt = input.prompt ?? '';
  if (host === 'claude' && !input.agent_id && /^\/(ledgerbar:)?todos?(\s|$)/.test(prompt))
    return { answer: await (await import('./slash')).slashCommand(prompt, context) };

  const ledger = await locate(hook);
  const isOwners = !input.agent_id && isHumanPrompt(prompt);
  journal.set({
    status: 'working',
    ...(isOwners && { promptedAt: context.now(), command: null, turn: newTurn(session.turn.number + 1, session.mark) }),
  });
  if (isOwners) unlessFailed(() => keepPrompt(context.home, session.id, prompt));
  const handOffs =
    isOwners && pendingHandOffs(context.home).length > 0 ? await (await import('./hand-off')).takeHandOffs(hook) : '';
  const text = host === 'dsh' ? handOffs : await composeContext(hook, ledger, 'changed', handOffs);
  if (isOwners) unlessFailed(() => journal.compact());
  return adding(text);
}

/** DSH keeps the context in its system prompt, and asks at each step whether it has changed. */
export async function residentSection(hook: Hook): Promise<Verdict> {
  return adding(await composeContext(hook, await locate(hook), hook.input.has_section ? 'all-if-changed' : 'all'));
}
