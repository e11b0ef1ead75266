import { fingerprint } from '../../fs/digest';
import { unlessFailed } from '../../text/refusal';
import { byteLength, firstBytes } from '../../text/text';
import type { Ledger } from '../../ledger/ledger';
import { feedbackText, fitSnapshot, readSnapshot, stateText } from '../../ledger/snapshot';
import { LEAST_BYTES, memoryContext, memoryParts } from '../../memory/context';
import { MemoryPlaces } from '../../memory/places';
import { planLines, readPlan } from '../sessions/plan';
import type { Session } from '../sessions/session';
import { faultIn, faultNotice, loadSettings, MEMORY_PLACES } from '../../settings/settings';
import { deliver, feedbackFor } from './feedback';
import type { ActiveSession } from '../active-session';
import { behindWarning, rulesText, WARN_AT_WRITES } from './rules';

const NOTICE_BYTES = 1000;
const GAP = '\n\n';

function accounting({ sinceWrite: { tools, writes } }: Session): string[] {
  const counted = `Accounting: ${tools} tool calls (${writes} write-class) since the last ledger write`;
  return tools === 0 ? [] : [counted, ...(writes >= WARN_AT_WRITES ? [behindWarning(writes)] : [])];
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
 * What the agent is told, within its host's budget. `changed` gives only the parts that differ in more than ages and
 * counters from those it was last given; `all-if-changed` gives all of them or nothing.
 */
export async function composeContext(
  active: ActiveSession,
  ledger: Ledger | undefined,
  mode: 'all' | 'changed' | 'all-if-changed',
  lead = '',
): Promise<string> {
  const { journal, runtime, host } = active;
  const { session } = journal;
  const { settings, faults } = loadSettings(runtime.home);
  // A part that cannot be read must not cost the agent the others.
  const snapshot = ledger && unlessFailed(() => readSnapshot(ledger));
  const feedback = feedbackFor(active, snapshot?.feedback ?? []);
  const plan = settings.planInPrompt
    ? planLines(readPlan(runtime.home, session.id), settings.planCollapsesFinished)
    : [];
  const readMemory = () => memoryParts(new MemoryPlaces(settings, runtime.env), runtime.cwd);
  const memory = faultIn(faults, MEMORY_PLACES) ? [] : (unlessFailed(readMemory) ?? []);
  // A resident section is the only place where its agent sees the warning, so the warning alone renews it.
  const isWarned = host.hasResidentSection && session.sinceWrite.writes >= WARN_AT_WRITES;

  // Each part without its ages and counters, for telling whether it has changed.
  const contents = {
    settings: faultNotice(faults),
    feedback: feedbackText(feedback) + feedback.map((task) => task.feedbackAt).join(),
    rules: String(ledger !== undefined),
    snapshot: snapshot ? stateText(snapshot, undefined) + String(isWarned) : '',
    plan: plan.join('\n'),
    memory: JSON.stringify(memory),
  };
  const given = Object.fromEntries(Object.entries(contents).map(([part, content]) => [part, fingerprint(content)]));
  const changed = Object.keys(given).filter((part) => given[part] !== session.given[part]);
  if (changed.length > 0) journal.record({ kind: 'add', to: 'given', values: given });
  const isDue = (part: keyof typeof contents) =>
    mode === 'all' || (mode === 'changed' ? changed.includes(part) : changed.length > 0);

  const texts = [lead];
  const room = () => host.contextBytes - byteLength(texts.filter(Boolean).join(GAP)) - GAP.length;
  const keptForMemory = isDue('memory') ? memory.length * LEAST_BYTES : 0;
  if (isDue('settings')) texts.push(firstBytes(contents.settings, NOTICE_BYTES));
  if (isDue('feedback') && feedback.length > 0) texts.push(deliver(active, feedback, room() / 2));
  if (isDue('rules')) texts.push(rulesText(ledger !== undefined));
  if (isDue('snapshot') && snapshot) {
    texts.push(
      fitSnapshot(
        stateText(snapshot, runtime.now(), accounting(session)),
        settings.snapshotCharacters,
        room() - keptForMemory,
      ),
    );
  }
  if (isDue('plan')) texts.push(fitPlan(plan, room() - keptForMemory));
  if (isDue('memory')) texts.push(await memoryContext(memory, room(), settings.memoryDistilAbove));
  return texts.filter(Boolean).join(GAP);
}
