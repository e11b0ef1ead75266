// Whose change is whose. It reads Ledgerbar's home, and runs no git.
import { readSession, sessionFile } from '../../agents/sessions/journal';
import type { Checkout } from '../../git/checkout';
import { DAY_MS } from '../../text/format';
import { unlessFailed } from '../../text/refusal';
import type { Author, OtherTask, Whose } from '../types';
import { groupBy } from './group-by';
import { Histories } from './history';
import { addersOf, removersOf } from './line-authors';
import { type Edit, EditLog, type Editor, EDITS_KEPT_MS, type Entry, type TakingUp } from './log';
import { printsOf, storedPrints } from './prints';
import { reachOf } from './reach';
import { Trace, UNKNOWN } from './trace';

const OWN: Author = { whose: 'own' };
const EARLIER: Author = { whose: 'earlier' };

export interface AttributedTask {
  slug: string;
  /** Of its ledger. */
  root: string;
  /** The id of the session that holds it. */
  holder: string | undefined;
  /** When it was first taken up, if that is known. */
  startedAt: number | undefined;
  /** What was uncommitted in this checkout at that time was noted. If not, any change may be older than the task. */
  isStartSeen: boolean;
}

export interface AttributionSource {
  home: string;
  now: number;
  checkout: Checkout;
  task: AttributedTask;
  labelOf: (slug: string) => string;
  /** The ledger shows another task at work in this checkout. Its agent may run no hooks, and so leave no other trace. */
  hasCompany?: () => boolean;
}

export interface ComparedFile {
  /** From the top of the checkout. */
  path: string;
  renamedFrom?: string;
  /** The lines of each side. There are none for a side that does not exist or is not text. */
  before: readonly string[];
  after: readonly string[];
  /** The lines that the diff shows, counted from 1: in `before`, and in `after`. */
  removed: number[];
  added: number[];
  /**
   * With `before` from a commit: the file as it was when the task started, if that was uncommitted. Its changes are
   * `earlier`, except those that the task's session had just made.
   */
  atStart?: readonly string[];
  /** With `before` from a round: when that was pinned. */
  since?: number;
}

export interface FileAuthors {
  whose: Whose;
  others: OtherTask[];
  /** One for each of the lines asked about, in their order. */
  removed: Author[];
  added: Author[];
}

function othersAmong(authors: Author[]): OtherTask[] {
  const tasks = authors.flatMap((author) => (author.whose === 'other' ? author.task : []));
  return [...new Map(tasks.map((task) => [task.slug, task])).values()];
}

/** A file is folded only if none of its changes may be the task's. */
function whoseOf(authors: Author[]): Whose {
  const has = (whose: Author['whose']) => authors.some((author) => author.whose === whose);
  if (has('own')) return has('other') ? 'shared' : 'own';
  if (has('unknown')) return 'unknown';
  return has('other') ? 'other' : 'earlier';
}

/** Make one for each reading of a task's changes, and ask it about each file. */
export class Attribution {
  /** False where no hooks ran for the task in this checkout. Every line is then `unknown` or `earlier`. */
  readonly isAttributed: boolean;
  /** The task had the checkout to itself, so what commands and people changed is its own too. */
  readonly isAlone: boolean;
  readonly #log: EditLog;
  readonly #startedAt: number;
  readonly #takings: Map<string, TakingUp[]>;
  readonly #histories: Histories;

  constructor(private readonly source: AttributionSource) {
    const { home, now, checkout, task } = source;
    this.#log = EditLog.of(home, checkout);
    const oldest = task.startedAt === undefined ? 0 : task.startedAt - DAY_MS;
    const entries = unlessFailed(() => this.#log.entriesSince(oldest)) ?? [];
    this.#startedAt = task.startedAt ?? entries.find((entry) => this.#isFor(entry))?.at ?? now;
    this.#takings = groupBy(this.#takingsIn(entries), ({ session }) => session);

    // What others did before the task started is not a part of its time, and may have been committed long ago.
    const isInTime = (edit: Edit) => !task.isStartSeen || edit.at >= this.#startedAt;
    const edits = entries
      .filter((entry) => entry.kind === 'edit')
      .filter((edit) => isInTime(edit) || (edit.tasks.length === 0 && this.#authorOf(edit) === OWN));
    const present = unlessFailed(() => this.#log.presenceSince(this.#startedAt)) ?? [];
    const isOurs = (editor: Editor) => this.#isFor(editor) || editor.session === task.holder;
    this.isAttributed = [...present, ...edits].some((editor) => !editor.isFromLedger && isOurs(editor));
    this.#histories = new Histories(this.#log.store, checkout.top, this.isAttributed ? edits : []);

    const sessions = new Set([task.holder, ...present.filter(isOurs).map(({ session }) => session)]);
    const isCompany = ({ session, tasks }: Editor) =>
      !sessions.has(session) || tasks.some((slug) => slug !== task.slug);
    const isAllKnown = task.isStartSeen && now - this.#startedAt < EDITS_KEPT_MS;
    const seemsAlone = this.isAttributed && isAllKnown && ![...present, ...edits].some(isCompany);
    this.isAlone = seemsAlone && !source.hasCompany?.();
  }

  of(file: ComparedFile): FileAuthors {
    const { path, renamedFrom, since = 0 } = file;
    const after = printsOf(file.after);
    const isNewName = renamedFrom !== undefined || file.before.length === 0;
    const edits = this.#histories.of(path, renamedFrom, isNewName ? after : undefined).filter(({ at }) => at >= since);

    const trace = new Trace(printsOf(file.before));
    const early = edits.filter(({ at }) => at < this.#startedAt);
    this.#replay(trace, early, file.atStart ? EARLIER : UNKNOWN);
    if (file.atStart) trace.find(printsOf(file.atStart), EARLIER);
    const later = edits.filter(({ at }) => at >= this.#startedAt);
    this.#replay(trace, later, UNKNOWN);
    const move = after.length === 0 ? this.#histories.moveFrom(path) : undefined;
    trace.find(after, move ? this.#authorOf(move) : UNKNOWN);

    const settle = (author: Author) => (this.isAlone && author.whose === 'unknown' ? OWN : author);
    const removed = removersOf(trace, file.removed).map(settle);
    const added = addersOf(trace, file.added).map(settle);
    const ofLines = [...removed, ...added];
    // With no lines to go by, nothing shows that the recorded edits are all that happened to the file.
    const authors = ofLines.length > 0 ? ofLines : [settle(UNKNOWN), ...edits.map((edit) => this.#authorOf(edit))];
    return { whose: whoseOf(authors), others: othersAmong(authors), removed, added };
  }

  /** `unseen` is the author of what changed between the edits. */
  #replay(trace: Trace, edits: Edit[], unseen: Author): void {
    for (const [index, edit] of edits.entries()) {
      const before = storedPrints(this.#log.store, edit.before);
      const after = storedPrints(this.#log.store, edit.after);
      if (!before || !after) continue;
      const isOverlapping = (edit.announcedAt ?? Infinity) <= (edits[index - 1]?.at ?? 0);
      trace.find(before, unseen, isOverlapping);
      trace.edit(after, this.#authorOf(edit));
    }
  }

  /** Another ledger may have a task with the same slug. */
  #isFor({ session, root, tasks }: Editor): boolean {
    const { task } = this.source;
    return tasks[0] === task.slug && (root === task.root || session === task.holder);
  }

  /** A task that goes straight to review is read before the hook that follows the call has recorded who took it up. */
  #takingsIn(entries: Entry[]): TakingUp[] {
    const { home, task } = this.source;
    const { slug, root, holder: session } = task;
    const at = this.#startedAt;
    const recorded = entries.filter((entry) => entry.kind === 'taking-up');
    if (session === undefined || recorded.some((taking) => taking.at >= at && this.#isFor(taking))) return recorded;
    const promptedAt = unlessFailed(() => readSession(sessionFile(home, session, 'jsonl')).promptedAt) ?? 0;
    const implied: TakingUp = { kind: 'taking-up', at, reach: reachOf(at, promptedAt), session, root, tasks: [slug] };
    return [...recorded, implied].sort((a, b) => a.at - b.at);
  }

  #authorOf(edit: Edit): Author {
    const { task, labelOf } = this.source;
    const takings = edit.tasks.length === 0 ? this.#takings.get(edit.session) : undefined;
    const editor = takings?.find(({ at, reach }) => reach <= edit.at && edit.at <= at) ?? edit;
    if (this.#isFor(editor)) return OWN;
    const [slug] = editor.tasks;
    // Its holder may go on with a task that is blocked or in review.
    if (slug === undefined) return edit.session === task.holder && edit.at >= this.#startedAt ? OWN : UNKNOWN;
    return editor.tasks.includes(task.slug) ? UNKNOWN : { whose: 'other', task: { slug, label: labelOf(slug) } };
  }
}
