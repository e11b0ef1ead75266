import { forEachPaced } from '../../fs/pace';
import { readAuthorships } from '../../repos/authors';
import { shorten } from '../../text/text';
import type { Repository } from '../model/repository';
import { afterWeekdayHours } from '../model/stale/deadlines';
import type { TaskAddress, TaskRow } from '../model/types';
import type { Workspace } from '../model/workspace';
import { acceptedWork } from './unlanded';

const LINES = 500;
const TEXT_CHARACTERS = 300;

/** What became of one task while the owner was away. */
export interface NewsLine extends TaskAddress {
  /** Its repository's. */
  name: string;
  label: string;
  kind: 'finished' | 'asked' | 'stuck' | 'landed';
  at: number;
  /** The summary, the question or the blocker. */
  text: string;
}

type Happening = Pick<NewsLine, 'kind' | 'at' | 'text'>;

/** Goes by where the task stands now, so that nothing is reported which has since been dealt with. */
function happeningOf(row: TaskRow, { checkouts }: Repository): Happening | undefined {
  const task = checkouts.find(({ root }) => root === row.root)?.tasks.get(row.slug);
  const at = row.since?.at ?? 0;
  if (row.state === 'review') return { kind: 'finished', at, text: task?.submission ?? '' };
  if (task?.question) return { kind: 'asked', at: Math.max(at, task.askedAt ?? 0), text: task.question.text };
  if (row.needsOwner) return { kind: 'asked', at, text: row.blocker ?? '' };
  const awaitsPredecessor = task?.blockerCause !== 'manual' && row.waitsFor.length > 0;
  return row.state === 'blocked' && !awaitsPredecessor ? { kind: 'stuck', at, text: row.blocker ?? '' } : undefined;
}

function newsOf(repository: Repository, since: number, home: string): NewsLine[] {
  const lines = repository.rows.flatMap((row): NewsLine[] => {
    const happening = happeningOf(row, repository);
    if (!happening || happening.at <= since) return [];
    const { root, repo, slug, label } = row;
    return [{ ...happening, root, repo, slug, label, name: repository.name }];
  });
  return [...new Set(lines.map(({ root }) => root))].flatMap((root) => {
    const writesTo = readAuthorships(home, root);
    const isOwners = ({ slug, at }: NewsLine) =>
      writesTo(slug).some((write) => write.by === 'owner' && write.at === at);
    return newest(lines.filter((line) => line.root === root)).filter((line) => !isOwners(line));
  });
}

function landedSince(workspace: Workspace, since: number): NewsLine[] {
  return acceptedWork(workspace).flatMap(({ row: { root, repo, slug, label, name, landedAt = 0 } }) =>
    landedAt > since ? { root, repo, slug, label, name, kind: 'landed', at: landedAt, text: '' } : [],
  );
}

/** A task that nobody works on any more is stuck from the moment that it counts as stalled. */
function stalledSince({ staleness, name }: Repository, since: number, stalledHours: number): NewsLine[] {
  return staleness.stale.flatMap(({ task, since: activeAt }) => {
    const at = afterWeekdayHours(activeAt, stalledHours);
    return task && at > since ? { ...task, name, kind: 'stuck', at, text: '' } : [];
  });
}

/** One more than is shown, which tells that there are more. */
const newest = (lines: NewsLine[]) => lines.toSorted((a, b) => b.at - a.at).slice(0, LINES + 1);

/** A line for each task that has news after a time, newest first. What the owner did themselves is no news. */
export async function newsSince(workspace: Workspace, since: number) {
  const { repositories, options } = workspace;
  const found = landedSince(workspace, since);
  await forEachPaced(repositories, (repository) => {
    found.push(...newsOf(repository, since, options.home));
    found.push(...newest(stalledSince(repository, since, options.thresholds().stalledHours)));
  });
  const lines = newest(found).slice(0, LINES);
  return {
    lines: lines.map((line) => ({ ...line, text: shorten(line.text, TEXT_CHARACTERS) })),
    hasMore: found.length > LINES,
  };
}
