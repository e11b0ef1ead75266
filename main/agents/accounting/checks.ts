// Follows the checks that a session runs. A failure here costs the record of a check, and never holds the agent up.
import { fingerprint } from '../../fs/digest';
import { appendEntry, type Entry, type Run } from '../../review/checks/log';
import { mayRunCheck } from '../../review/checks/tools';
import { unlessFailed } from '../../text/refusal';
import type { ActiveSession } from '../active-session';
import type { EventOf, ShellCommand } from '../events';
import { changesBy } from './changed-files';

/** A call that is denied never ends, so the oldest make way. */
const RUNS_KEPT = 8;

type Unstamped<Each> = Each extends unknown ? Omit<Each, 'session' | 'at'> : never;

function log({ journal: { session }, runtime }: ActiveSession, entry: Unstamped<Entry>, at = runtime.now()): void {
  const { root, id } = session;
  if (root) unlessFailed(() => appendEntry(runtime.home, root, { ...entry, session: id, at }));
}

const callOf = ({ id, command }: ShellCommand) => id ?? fingerprint(command);

async function runOf(active: ActiveSession, call: ShellCommand): Promise<Run | undefined> {
  const { session } = active.journal;
  if (!session.root || !mayRunCheck(call.command)) return undefined;
  const { checksIn } = await import('../../review/checks/command');
  const checks: Run['checks'] = [];
  for (const { rest, ...check } of unlessFailed(() => checksIn(call.command)) ?? []) {
    const { isWrite } = await changesBy(active, { ...call, command: rest });
    checks.push({ ...check, editsAfterwards: isWrite });
  }
  if (checks.length === 0) return undefined;
  return { call: callOf(call), beganAt: active.runtime.now(), tasks: session.doing, checks };
}

function setOpenRun({ journal }: ActiveSession, call: string, run: Run | undefined): void {
  const others = (journal.session.openRuns ?? []).filter((each) => each.call !== call);
  journal.set({ openRuns: run ? [...others, run].slice(-RUNS_KEPT) : others });
}

/** Only the first edit after a check tells anything, so the others are not logged. */
function watchForEdit({ journal }: ActiveSession): void {
  if (!journal.session.awaitsEdit) journal.set({ awaitsEdit: true });
}

/** Some hosts leave exit codes out of their events, and write them down by themselves a moment later. */
export function collectExitCodes(active: ActiveSession): void {
  const { host, journal } = active;
  for (const run of journal.session.openRuns ?? []) {
    const exitCode = unlessFailed(() => host.exitCodeOf?.(journal.session.statusFile, run));
    if (exitCode === undefined) continue;
    log(active, { kind: 'ran', ...run, exitCode });
    setOpenRun(active, run.call, undefined);
  }
}

export async function beginChecks(active: ActiveSession, call: ShellCommand): Promise<void> {
  const run = await runOf(active, call);
  if (!run) return;
  setOpenRun(active, run.call, run);
  watchForEdit(active);
}

function noteEdit(active: ActiveSession, at?: number): void {
  const { journal } = active;
  if (!journal.session.awaitsEdit) return;
  log(active, { kind: 'edited', tasks: journal.session.doing }, at);
  journal.set({ awaitsEdit: false });
}

async function endedRun(active: ActiveSession, call: ShellCommand): Promise<Run | undefined> {
  return active.journal.session.openRuns?.find((run) => run.call === callOf(call)) ?? runOf(active, call);
}

/** For a tool call that has ended. */
export async function followChecks(active: ActiveSession, event: EventOf<'after-tool'>, hasEdited: boolean) {
  const { call, exitCode, identity } = event;
  const ended = call.kind === 'shell' ? await endedRun(active, call) : undefined;
  // In `sed -i … && npm test` the edit does not follow the check. A run knows of the edits in it that do.
  if (hasEdited) noteEdit(active, ended?.beganAt);
  if (!ended) return;
  const run = { ...ended, subagent: identity?.subagent };
  log(active, { kind: 'ran', ...run, exitCode });
  setOpenRun(active, run.call, exitCode === undefined && active.host.exitCodeOf ? run : undefined);
  watchForEdit(active);
}

export function noteTaskOfChecks(active: ActiveSession, slug: string, isNew: boolean): void {
  log(active, { kind: 'took-up', slug, isNew });
  // An earlier session may have run checks for it.
  watchForEdit(active);
}
