import { fingerprint } from '../../fs/digest';
import { type TaskFile, writeTask } from '../../ledger/changes/add';
import { initLedger } from '../../ledger/changes/init';
import { parseSourceKey, sourceKey } from '../../ledger/format/source-key';
import { JoinedLedger } from '../../ledger/joined';
import type { Ledger } from '../../ledger/ledger';
import { rememberUse } from '../../repos/recent';
import type { Source } from '../../sources/types';
import { wordMessage } from '../../text/message';
import { Refusal, refusal } from '../../text/refusal';
import { writeLedger } from '../change-ledger';
import type { Context, Handlers } from '../define';
import { isPlan, itemCandidate, planCandidate } from './candidates';
import type { ImportedTask, importOperations } from './contract';
import { newTasks } from './new-tasks';
import { type Destination, destinationOf, isWithin, pathFromRoot, sourcesAt } from './selection';
import { followItems, trackedTasks } from './tracked';

/** A fresh reading, which also has the tasks that live in worktrees' copies. */
const readingOf = ({ ledger }: Destination) => new JoinedLedger(ledger);

/** Decides under the lock, so that two imports at once add each task once. A new ledger is part of the same change. */
async function write<Decision extends { tasks: TaskFile[] }>(
  destination: Destination,
  context: Context,
  decide: (ledger: Ledger) => Decision,
): Promise<Decision> {
  if (destination.isNew) {
    // Taking the lock makes the ledger's folder, which a refusal or an empty import must not leave behind.
    const decision = decide(readingOf(destination));
    if (decision.tasks.length === 0) return decision;
  }
  const written = await writeLedger(destination.ledger, context, (draft) => {
    const decision = decide(readingOf(destination));
    if (destination.isNew) initLedger(draft, {});
    for (const task of decision.tasks) writeTask(draft, task);
    if (destination.isNew) draft.rebuildViews();
    return decision;
  });
  if (context.caller !== 'panel') await rememberUse(context.home, written.root);
  return written;
}

function assertReadable(sources: Source[]): void {
  const [fault] = sources.flatMap(({ faults }) => faults);
  if (fault && sources.every(({ items }) => items.length === 0)) throw new Refusal(fault.reason);
}

function decideTrack(ledger: Ledger, source: Source, id: string | undefined) {
  const { path } = source;
  const tracked = followItems(trackedTasks(ledger), [source]);
  const item = source.items.find((each) => each.id === id);
  if (id !== undefined && !item) throw refusal('import.no-such-item', { path, id });
  if (!item && !isPlan(source)) throw refusal('import.not-a-plan', { path });
  const candidate = item ? itemCandidate(source, item, tracked) : planCandidate(source, tracked);
  const isPassedOver = candidate.leftOut === 'tracked' || candidate.leftOut === 'empty';
  const made = newTasks(ledger, isPassedOver ? [] : [candidate], tracked);
  const slug = (made.tasks[0] ?? tracked.get(candidate.key)?.[0])?.slug;
  if (slug === undefined) throw refusal('import.nothing-to-track', { path });
  return { ...made, slug };
}

function decideImport(ledger: Ledger, sources: Source[], path: string) {
  const tracked = followItems(trackedTasks(ledger), sources);
  const candidates = sources.flatMap((source) => {
    if (isPlan(source)) return planCandidate(source, tracked);
    return source.items.filter((item) => isWithin(path, item.path)).map((item) => itemCandidate(source, item, tracked));
  });
  const leftOut = candidates.flatMap(({ key, title, leftOut: why }) =>
    why ? { source: key, title, why, slug: tracked.get(key)?.[0]?.slug } : [],
  );
  const wanted = candidates.filter((candidate) => !candidate.leftOut);
  const made = newTasks(ledger, wanted, tracked);
  return { ...made, leftOut, digest: fingerprint(JSON.stringify(made.tasks)) };
}

function summaryOf(task: TaskFile & { source: string }): ImportedTask {
  const { slug, title, status: state, priority = 'normal', source, criteria = [], depends_on: dependsOn = [] } = task;
  return { slug, title, state, priority, source, criteria: criteria.length, dependsOn };
}

export const handlers: Handlers<typeof importOperations> = {
  async 'source.track'(input, context) {
    const destination = destinationOf(input.root, context);
    const { sourceRoot } = destination;
    const [source, other] = sourcesAt(sourceRoot, pathFromRoot(sourceRoot, input.path));
    if (other) throw refusal('import.not-a-plan', { path: input.path });
    assertReadable([source]);
    const decided = await write(destination, context, (ledger) => decideTrack(ledger, source, input.id));
    const { slug, lostDependencies } = decided;
    const isNew = decided.tasks.length > 0;
    const message = isNew ? `Now tracked as ${slug}.` : `Already tracked as ${slug}.`;
    return { root: destination.ledger.root, slug, isNew, lostDependencies, message };
  },

  async 'source.import'(input, context) {
    const destination = destinationOf(input.root, context);
    const { ledger, sourceRoot, isNew } = destination;
    const path = pathFromRoot(sourceRoot, input.path, input.root ? sourceRoot : context.cwd);
    const sources = sourcesAt(sourceRoot, path);
    assertReadable(sources);

    function decide(reading: Ledger) {
      const decision = decideImport(reading, sources, path);
      if (input.digest !== undefined && input.digest !== decision.digest) throw refusal('import.changed');
      return decision;
    }
    const decided = input.dry_run ? decide(readingOf(destination)) : await write(destination, context, decide);
    return {
      root: ledger.root,
      ledger: ledger.folder,
      createsLedger: isNew && decided.tasks.length > 0,
      isApplied: !input.dry_run,
      added: decided.tasks.map(summaryOf),
      leftOut: decided.leftOut,
      lostDependencies: decided.lostDependencies,
      faults: sources
        .flatMap(({ faults }) => faults)
        .map((fault) => ({ ...fault, message: wordMessage(fault.reason) })),
      digest: decided.digest,
    };
  },

  'source.locate'(input, context) {
    const destination = destinationOf(input.root, context);
    const { sourceRoot } = destination;
    const address = parseSourceKey(input.source);
    const path = pathFromRoot(sourceRoot, address.path);
    if (address.id === undefined) return { path };
    const [source] = sourcesAt(sourceRoot, path);
    const tracked = trackedTasks(readingOf(destination));
    const current = followItems(tracked, [source]);
    const [task] = tracked.get(input.source) ?? [];
    const item = source.items.find(({ id }) =>
      task ? current.get(sourceKey({ path: address.path, id }))?.includes(task) : id === address.id,
    );
    if (!item) throw refusal('import.no-such-item', { path, id: address.id });
    return { path: item.path, line: item.line };
  },
};
