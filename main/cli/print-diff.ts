import type { PatchedChanges, PatchedFile } from '../review/patches';
import { revealedLine } from '../text/hidden-characters';
import { isFolded, sizeText, summaryLines } from './print-review';
import { paint } from './terminal';

const HUNK_HEAD = /^@@ -(\d+)\S* \+(\d+)/;

const heading = (text: string) => paint('bold', paint('yellow', `# ${text}`));

/** One hunk, whose head names the lines that are not this task's. Those are dimmed too. */
function hunkLines(hunk: string, { foreignLines }: PatchedFile): string[] {
  const [head = '', ...lines] = hunk.split('\n');
  const [, oldStart, newStart] = HUNK_HEAD.exec(head) ?? [];
  const next = { removed: Number(oldStart), added: Number(newStart) };
  const numbersByAuthor = new Map<string, string[]>();
  const painted = lines.map((line) => {
    if (line.startsWith(' ')) {
      next.removed++;
      next.added++;
    }
    if (!/^[-+]/.test(line)) return line;
    const side = line.startsWith('+') ? 'added' : 'removed';
    const number = next[side]++;
    const author = foreignLines[side][number];
    if (author === undefined) return paint(side === 'added' ? 'green' : 'red', line);
    const numbers = numbersByAuthor.get(author.name) ?? [];
    numbers.push(`${line.charAt(0)}${number}`);
    numbersByAuthor.set(author.name, numbers);
    return paint(author.isFolded ? 'dim' : 'yellow', line);
  });
  const notes = [...numbersByAuthor].map(([name, numbers]) => `${revealedLine(name)}: ${rangesOf(numbers)}`);
  return [[paint('blue', head), ...notes.map((note) => paint('yellow', `[${note}]`))].join(' '), ...painted];
}

/** `+3 +4 +5 +9` is `+3..5 +9`. */
function rangesOf(numbers: string[]): string {
  const all = new Set(numbers);
  const neighbour = (number: string, step: number) => `${number.charAt(0)}${Number(number.slice(1)) + step}`;
  const firsts = numbers.filter((number) => !all.has(neighbour(number, -1)));
  const ranges = firsts.map((first) => {
    let last = first;
    while (all.has(neighbour(last, 1))) last = neighbour(last, 1);
    return last === first ? first : `${first}..${last.slice(1)}`;
  });
  return ranges.join(' ');
}

function fileLines(file: PatchedFile): string[] {
  const [head = '', ...hunks] = file.patch.replace(/\n$/, '').split(/\n(?=@@ )/);
  return [
    '',
    ...head.split('\n').map((line) => paint('bold', line)),
    ...(file.remark ? [heading(revealedLine(file.remark))] : []),
    ...hunks.flatMap((hunk) => hunkLines(hunk, file)),
  ];
}

function foldedLine({ path, others, size, whose }: PatchedFile): string {
  const owner = whose === 'earlier' ? 'uncommitted before this task' : others.map(({ slug }) => slug).join(', ');
  return ['#', revealedLine(path), size && sizeText(size), paint('dim', `(${revealedLine(owner)})`)]
    .filter(Boolean)
    .join(' ');
}

export function diffJson({ round, files, checks }: PatchedChanges) {
  return {
    round,
    files: files.map(({ path, whose, patch }) => ({ path, whose, patch })),
    checks: checks.map(({ command, outcome, editedSince }) => ({ command, outcome, editedSince })),
  };
}

export function diffLines(changes: PatchedChanges): string[] {
  const { files, isAttributed } = changes;
  const known = files.filter(({ whose }) => whose === 'own' || whose === 'shared');
  const unknown = files.filter(({ whose }) => whose === 'unknown');
  const folded = files.filter(isFolded);
  const origin = isAttributed ? 'changed by a command or by hand' : 'no hooks saw who changed these';
  const hasNoReview = changes.wantedScope !== changes.scope;
  return [
    ...summaryLines(changes),
    ...(hasNoReview ? ['No earlier review is kept, so this is all of it.'] : []),
    ...(known.length + unknown.length === 0 ? ['', 'No changes.'] : []),
    ...known.flatMap(fileLines),
    ...(unknown.length > 0 ? ['', heading(`Unknown: ${origin}`), ...unknown.flatMap(fileLines)] : []),
    ...(folded.length > 0 ? ['', heading('Not this task’s'), ...folded.map(foldedLine)] : []),
  ];
}
