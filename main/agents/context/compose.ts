import { fingerprint } from '../../fs/digest';
import { unlessFailed } from '../../text/refusal';
import { byteLength, firstBytes } from '../../text/text';
import { parseEvent } from '../../ledger/format/log-event';
import type { Ledger } from '../../ledger/ledger';
import { LEAST_BYTES, memoryContext, memoryParts } from '../../memory/context';
import { MemoryPlaces } from '../../memory/places';
import { planLines, readPlan } from '../sessions/plan';
import type { Session } from '../sessions/session';
import { faultIn, faultNotice, loadSettings, MEMORY_PLACES } from '../../settings/settings';
import { undeliveredText } from '../messages/wording';
import { feedbackReminder } from './feedback';
import type { ActiveSession } from '../active-session';
import { writesSince } from '../accounting/log-tail';
import { ledgerText } from './ledger-text';
import { type LedgerView, readLedgerView } from './ledger-view';
import { noteDoing } from './own-tasks';
import { noteFeedbackGiven, ownersWords } from './owners-words';
import { behindWarning, isBehind, rulesText } from './rules';

const NOTICE_BYTES = 1000;
const GAP = '\n\n';

/** Whether a ready task was added or edited since the session's last context. One that only moved up is no news. */
function hasNewReadyTask({ folder, given }: Session, { ready }: LedgerView): boolean {
  if (!folder || ready.length === 0) return false;
  const entries = unlessFailed(() => writesSince(folder, given.loggedUpTo ?? '').entries) ?? [];
  return entries
    .map(({ text }) => parseEvent(text))
    .some(
      (event) => (event.kind === 'added' || event.kind === 'edited') && ready.some(({ slug }) => slug === event.slug),
    );
}

function fitPlan(lines: string[], bytes: number): string {
  const text = (count: number) =>
    [
      'Your plan (todo_write):',
      ...lines.slice(0, count),
      ...(count < lines.length ? ['… todo_read has the rest'] : []),
    ].join('\n');
  let count = Math.min(lines.length, 100);
  while (count > 0 && byteLength(text(count)) > bytes) count--;
  return count > 0 ? text(count) : '';
}

/**
 * What the agent is told, within its host's budget. `changed` gives only the parts that differ from those it was
 * last given; `all-if-changed` gives all of them or nothing. What other agents do with their tasks is no change.
 * With `mayDeliver`, the owner's messages to the session come first.
 */
export async function composeContext(
  active: ActiveSession,
  ledger: Ledger | undefined,
  mode: 'all' | 'changed' | 'all-if-changed',
  mayDeliver: boolean,
): Promise<string> {
  const { journal, runtime, host } = active;
  const { session } = journal;
  const { settings, faults } = loadSettings(runtime.home);
  // A part that cannot be read must not cost the agent the others.
  const view = ledger && unlessFailed(() => readLedgerView(active, ledger));
  if (view) noteDoing(active, view.own);
  const plan = settings.planInPrompt
    ? planLines(readPlan(runtime.home, session.id), settings.planCollapsesFinished)
    : [];
  const readMemory = () => memoryParts(new MemoryPlaces(settings, runtime.env), runtime.cwd);
  const memory = faultIn(faults, MEMORY_PLACES) ? [] : (unlessFailed(readMemory) ?? []);
  // A resident section is the only place where its agent sees the warning, so the warning alone renews it.
  const isWarned = host.hasResidentSection && isBehind(session);

  const { own, undelivered, feedback } = ownersWords(active, view?.feedback ?? [], mayDeliver);

  // What makes each part worth sending again. Spaces are left out of a brief, because the log may quote them otherwise.
  const contents = {
    settings: faultNotice(faults),
    messages: own.text,
    undelivered: undelivered.map(({ id }) => id).join(),
    feedback: JSON.stringify(feedback.map((task) => [task.slug, task.feedback, task.feedbackAt])),
    rules: String(ledger !== undefined),
    ledger: JSON.stringify([view?.root, view?.problem, isWarned]),
    own: JSON.stringify([view?.root, view?.briefs, view?.submitted]).replace(/\s|\\[nt]/g, ''),
    plan: plan.join('\n'),
    memory: JSON.stringify(memory),
  };
  const given = Object.fromEntries(Object.entries(contents).map(([part, content]) => [part, fingerprint(content)]));
  const changed = Object.keys(given).filter((part) => given[part] !== session.given[part]);
  if (view && hasNewReadyTask(session, view)) changed.push('ready');
  if (changed.length > 0 || session.given.loggedUpTo !== session.logCursor) {
    journal.record({ kind: 'add', to: 'given', values: { ...given, loggedUpTo: session.logCursor } });
  }
  const isDue = (part: keyof typeof contents | 'ready') =>
    mode === 'all' || (mode === 'changed' ? changed.includes(part) : changed.length > 0);

  const texts = [!host.hasResidentSection || isDue('messages') ? own.text : ''];
  // A resident section holds its messages whole, on top of its budget.
  const budget = host.contextBytes + (host.hasResidentSection ? byteLength(own.text) : 0);
  const room = () => budget - byteLength(texts.filter(Boolean).join(GAP)) - GAP.length;
  const keptForMemory = isDue('memory') ? memory.length * LEAST_BYTES : 0;
  if (isDue('settings')) texts.push(firstBytes(contents.settings, NOTICE_BYTES));
  if (isDue('undelivered')) texts.push(undeliveredText(undelivered, Math.floor(room() / 4)));
  const newFeedback = noteFeedbackGiven(active, feedback);
  if (view) {
    const tasks = mode !== 'changed' && isDue('feedback') ? feedback : newFeedback;
    texts.push(feedbackReminder(tasks, view.root, runtime.home, Math.floor(room() / 2)));
  }
  if (isDue('rules')) texts.push(rulesText(ledger !== undefined));
  if (view && (isDue('ledger') || isDue('own') || isDue('ready'))) {
    const wanted = {
      own: isDue('own'),
      others: isDue('ready') || isDue('ledger') || view.isFree,
      warning: isBehind(session) ? behindWarning(session.sinceWrite.writes) : undefined,
    };
    texts.push(ledgerText(view, wanted, settings.snapshotCharacters, room() - keptForMemory));
  }
  if (isDue('plan')) texts.push(fitPlan(plan, room() - keptForMemory));
  if (isDue('memory')) texts.push(await memoryContext(memory, room(), settings.memoryDistilAbove));
  return texts.filter(Boolean).join(GAP);
}
