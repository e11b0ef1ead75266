// One changed file, as a review lists it.
import { digest } from '../../fs/digest';
import type { FileAuthors } from '../edits/attribution';
import type { Author, FileChange, Size } from '../types';
import { isUnderReview } from '../under-review';
import { type ChangedLines, changedLines, isBinary } from './lines';
import { lfsPointerIn, MODES, type Pair } from './version';

export interface Entry {
  file: FileChange;
  pair: Pair;
  lines: ChangedLines;
  /** One for each of those lines. */
  authors: { removed: Author[]; added: Author[] };
}

const IMAGE_TYPES = new Map(
  Object.entries({
    png: 'png',
    jpg: 'jpeg',
    jpeg: 'jpeg',
    gif: 'gif',
    webp: 'webp',
    avif: 'avif',
    bmp: 'bmp',
    ico: 'x-icon',
  }),
);

export const imageTypeOf = (path: string) => IMAGE_TYPES.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase());

const GENERATED_NAME =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|Package\.resolved)$|\.(lock|lockb|lockfile|min\.js|min\.css|js\.map|css\.map|pb\.go)$|_pb2\.py$/;
const GENERATED_MARK = /@generated\b|\bCode generated .* DO NOT EDIT/;

/** The mark counts only on the earlier side of a file that has one, or adding it would fold a file away. */
function isGenerated({ path, before, after }: Pair): boolean {
  return GENERATED_NAME.test(path) || GENERATED_MARK.test((before ?? after)?.content?.toString('utf8', 0, 500) ?? '');
}

function contentOf({ path, before, after }: Pair): FileChange['content'] {
  const sides = [before, after].filter((side) => side !== undefined);
  if (sides.some(({ mode }) => mode === MODES.submodule)) return 'submodule';
  // A file that replaces a link is shown as text, so that its lines are seen.
  if ((after ?? before)?.mode === MODES.link) return 'link';
  if (sides.some(lfsPointerIn)) return 'lfs';
  if (sides.some(({ lack }) => lack === 'too-large')) return 'too-large';
  if (sides.some(({ content }) => !content)) return 'unreadable';
  if (!sides.some(({ content }) => isBinary(content))) return 'text';
  return imageTypeOf(path) ? 'image' : 'binary';
}

function statusOf({ renamedFrom, before, after }: Pair): FileChange['status'] {
  if (renamedFrom !== undefined) return 'renamed';
  if (!before) return 'added';
  return after ? 'modified' : 'deleted';
}

export const isText = (pair: Pair): boolean => contentOf(pair) === 'text';

function sizeWithoutOthers({ added, removed }: Entry['authors']): Size {
  const count = (authors: Author[]) => authors.filter(({ whose }) => whose !== 'other').length;
  return { added: count(added), removed: count(removed) };
}

export function entryOf(pair: Pair, authorsOf: (lines: ChangedLines) => FileAuthors): Entry {
  const { path, renamedFrom, before, after } = pair;
  const content = contentOf(pair);
  const lines = content === 'text' ? changedLines(before?.content, after?.content) : { removed: [], added: [] };
  const { whose, others, ...authors } = authorsOf(lines);
  const file: FileChange = {
    path,
    renamedFrom,
    status: statusOf(pair),
    whose,
    others,
    content,
    modes: before && after && before.mode !== after.mode ? { before: before.mode, after: after.mode } : undefined,
    isGenerated: isGenerated(pair),
    isNotFetched: before?.lack === 'not-fetched' || after?.lack === 'not-fetched' || undefined,
    size: content === 'text' ? { added: lines.added.length, removed: lines.removed.length } : undefined,
    ownSize: whose === 'shared' && content === 'text' ? sizeWithoutOthers(authors) : undefined,
    digest: digest(JSON.stringify([renamedFrom, before?.id, before?.mode, after?.id, after?.mode])),
  };
  return { file, pair, lines, authors };
}

export function sizeOf(files: FileChange[]): Size {
  const total = { added: 0, removed: 0 };
  for (const file of files.filter(isUnderReview)) {
    const size = file.ownSize ?? file.size;
    total.added += size?.added ?? 0;
    total.removed += size?.removed ?? 0;
  }
  return total;
}

export function digestOf(files: FileChange[]): string {
  const parts = files.filter(isUnderReview).map((file) => `${file.path}\0${file.digest}\0`);
  return digest(parts.sort().join(''));
}
