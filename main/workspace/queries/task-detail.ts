import { refusal } from '../../text/refusal';
import { workRootOf } from '../../git/workplace';
import type { Delivery } from '../../ledger/format/delivery';
import { earlierRecord } from '../../ledger/format/earlier-record';
import { type Parts, partsOf } from '../../ledger/format/parts';
import type { Question } from '../../ledger/format/question';
import { parseSourceKey, type SourceAddress } from '../../ledger/format/source-key';
import type { TaskBody } from '../../ledger/format/task-body';
import type { Ledger } from '../../ledger/ledger';
import { showTask } from '../../ledger/show';
import type { Channel, State } from '../../ledger/states';
import { readAuthorships } from '../../repos/authors';
import { splitLines } from '../../text/lines';
import type { Message } from '../../text/message';
import type { CheckoutState } from '../model/checkout-state';
import { closedAt, homeOf, relatedIn } from '../model/merge';
import type { Repository } from '../model/repository';
import { rowsOfSlug } from '../model/row-list';
import type { Related, TaskAddress, TaskRow } from '../model/types';
import { type SignedEntry, signProgress } from './signed-progress';

export interface TaskDetail extends TaskAddress {
  title: string;
  label: string;
  state: State | undefined;
  branch: string | undefined;
  /** Where its code is: `root`, or the same folder in the worktree where it is worked on. */
  workRoot: string;
  /** Where it was imported from. */
  source: (SourceAddress & { key: string }) | undefined;
  /** The task file, from the root. */
  file: string;
  /** Of exactly the text that the rest was read from. */
  version: string;
  body: Omit<TaskBody, 'progress'> & { progress: SignedEntry[] };
  /** The texts that an edit starts from. */
  parts: Parts;
  /** While it is blocked on a question that an agent asked. */
  question: Question | undefined;
  /** For each of `body.others`, the record of an earlier closing that it quotes, if it does. */
  earlierRecords: (Delivery | undefined)[];
  /** Its row in lists, while it has one. */
  row: TaskRow | undefined;
  predecessors: Related[];
  dependents: Related[];
  closed?: { at: number; completed: boolean; via: Channel | undefined; delivery: Delivery | undefined };
  fault: Message | undefined;
  /** It has been started or submitted, so it may have changes to show. */
  hasWork: boolean;
}

function ledgerOf({ reading, root }: CheckoutState): Ledger {
  if (!reading) throw refusal('workspace.ledger-gone', { root });
  return reading.open();
}

export function taskDetail(repository: Repository, from: CheckoutState, slug: string, home: string): TaskDetail {
  const checkout = homeOf(repository, from, slug);
  const { file, version, task, archive, body, content } = showTask(ledgerOf(checkout), slug);
  const dependents = repository.rows.filter(({ dependsOn }) => dependsOn.includes(slug));
  const writes = readAuthorships(home, checkout.root)(slug);
  const progress = signProgress(body.progress, writes, checkout.reading?.history);
  return {
    root: checkout.root,
    repo: repository.root,
    slug,
    title: task.title,
    label: task.label,
    state: task.state,
    branch: task.branch ?? (checkout.root === repository.root ? undefined : checkout.branch),
    workRoot: workRootOf(checkout.root, task) ?? checkout.root,
    source: task.source ? { key: task.source, ...parseSourceKey(task.source) } : undefined,
    file,
    version,
    body: { ...body, progress },
    parts: partsOf(task, splitLines(content)),
    question: task.question,
    earlierRecords: body.others.map(({ text }) => earlierRecord(text)),
    row: rowsOfSlug(repository.rows, slug).find((row) => row.root === checkout.root),
    predecessors: task.dependsOn.map((each) => relatedIn(repository, checkout, each)),
    dependents: dependents.map((each) => relatedIn(repository, checkout, each.slug)),
    closed: archive && {
      at: closedAt(archive),
      completed: archive.completed,
      via: archive.signedVia,
      delivery: archive.delivery,
    },
    fault: task.fault?.reason,
    hasWork:
      task.state === 'doing' || task.state === 'review' || task.startCommit !== undefined || !!archive?.completed,
  };
}
