// A task's review as the panel and the command line ask for it.
import { type Entry, sizeOf } from './changes/entry';
import { diffOf } from './changes/file-diff';
import { inOrder } from './changes/order';
import { readChanges } from './changes/read';
import type { ReviewedTask } from './changes/task';
import { earlyLandingCheck } from './landing/check';
import { sinceReview } from './rounds/since-review';
import type { FileDiff, Review, Scope } from './types';

/** A view asks for its first diffs as soon as it has the list of files, and for more as it is scrolled. */
const LISTING_KEPT_MS = 5000;

interface Listing {
  review: Review;
  entries: Map<string, Entry>;
}

let latest: { key: string; until: number; listing: Listing } | undefined;

const keyOf = ({ kept, version }: ReviewedTask, scope: Scope) => [kept.folder, version, scope].join();

export async function readListing(reviewed: ReviewedTask, wanted: Scope): Promise<Listing> {
  const { kept, task } = reviewed;
  const checkLanding = task.state === 'review' ? earlyLandingCheck(reviewed) : undefined;
  const reading = await readChanges(reviewed);
  if (typeof reading === 'string') return { review: { kind: reading }, entries: new Map() };
  const { source, digest, isAttributed, commits, checks } = reading;
  const pinned = kept.pinned()?.summary;
  const sentBack = kept.round('reviewed');
  const isSinceReview = wanted === 'since-review' && sentBack !== undefined;
  const entries = isSinceReview ? sinceReview(reading, sentBack) : reading.entries;
  const files = inOrder(
    entries.map(({ file }) => file),
    reviewed,
  );
  const seenCommits = new Set(isSinceReview ? sentBack.commits.map(({ hash }) => hash) : []);
  const review: Review = {
    kind: 'changes',
    scope: isSinceReview ? 'since-review' : 'whole',
    round: kept.lastRoundNumber(),
    reviewedRound: sentBack?.number,
    digest,
    source,
    hasMovedSinceSubmission: task.state === 'review' && pinned !== undefined && pinned.digest !== digest,
    hasLanded: (await checkLanding?.(reading)) ?? false,
    isAttributed,
    files,
    size: sizeOf(files),
    commits: commits.filter(({ hash }) => !seenCommits.has(hash)),
    checks,
  };
  const listing = { review, entries: new Map(entries.map((entry) => [entry.file.path, entry])) };
  latest = { key: keyOf(reviewed, wanted), until: performance.now() + LISTING_KEPT_MS, listing };
  return listing;
}

export async function readReview(reviewed: ReviewedTask | undefined, scope: Scope): Promise<Review> {
  return reviewed ? (await readListing(reviewed, scope)).review : { kind: 'no-repository' };
}

export interface DiffRequest {
  scope: Scope;
  paths: string[];
  context: number | 'whole';
}

/**
 * The diffs of those of `paths` that the review lists; no other file can be read this way. They come from the list that
 * was just given, so that they agree with it.
 */
export async function readDiffs(reviewed: ReviewedTask | undefined, request: DiffRequest): Promise<FileDiff[]> {
  if (!reviewed) return [];
  const { scope, paths, context } = request;
  const known = latest?.key === keyOf(reviewed, scope) && performance.now() < latest.until ? latest.listing : undefined;
  const { entries } =
    known && paths.every((path) => known.entries.has(path)) ? known : await readListing(reviewed, scope);
  return paths.flatMap((path) => entries.get(path) ?? []).map((entry) => diffOf(entry, context));
}
