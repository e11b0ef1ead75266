/** The 1-based line of the first git conflict marker, if a text has a conflict in it. */
export function conflictLine(lines: readonly string[]): number | undefined {
  const opening = lines.findIndex((line) => line.startsWith('<<<<<<<'));
  const isClosed = opening >= 0 && lines.some((line, index) => index > opening && line.startsWith('>>>>>>>'));
  return isClosed ? opening + 1 : undefined;
}

/** Where a line stands. `base` is the common ancestor, which the diff3 and zdiff3 styles show between the sides. */
type Part = 'shared' | 'marker' | 'ours' | 'base' | 'theirs';

const PART_AFTER: Record<string, Part> = { '<': 'ours', '|': 'base', '=': 'theirs', '>': 'shared' };

function partsOf(lines: readonly string[]): { parts: Part[]; isRegular: boolean } {
  // A repository can ask for longer markers.
  const size = /^<+/.exec(lines[(conflictLine(lines) ?? 0) - 1] ?? '')?.[0].length ?? 7;
  const marker = new RegExp(`^(<{${size}}|>{${size}}|\\|{${size}})(\\s|$)|^={${size}}\\s*$`);
  let current: Part = 'shared';
  let sequence = '';
  const parts = lines.map((line): Part => {
    // Outside a conflict, a row of equals signs underlines a heading.
    if (!marker.test(line) || (current === 'shared' && !line.startsWith('<'))) return current;
    sequence += line.charAt(0);
    current = PART_AFTER[line.charAt(0)] ?? current;
    return 'marker';
  });
  const isRegular = /^(<\|?=>)+$/.test(sequence);
  // Among markers that were edited or nested, what looks like the ancestor may be the only copy of somebody's words.
  return { parts: isRegular ? parts : parts.map((part) => (part === 'base' ? 'ours' : part)), isRegular };
}

export interface Sides {
  /** The two whole texts that a merge could not choose between. */
  ours: string[];
  theirs: string[];
  /** What the conflicting lines were before either side changed them, if git wrote that down. */
  base: string[];
  /** The markers are as git writes them, so the sides are certain. */
  isRegular: boolean;
}

/** Undefined for a text with no conflict in it. */
export function conflictSides(lines: readonly string[]): Sides | undefined {
  if (!conflictLine(lines)) return undefined;
  const { parts, isRegular } = partsOf(lines);
  if (!parts.includes('marker')) return undefined;
  const linesOf = (...wanted: Part[]) => lines.filter((_, index) => wanted.includes(parts[index] ?? 'marker'));
  return { ours: linesOf('shared', 'ours'), theirs: linesOf('shared', 'theirs'), base: linesOf('base'), isRegular };
}

export interface Side {
  /** What git calls it: a branch, a commit, `HEAD` or `Stashed changes`. */
  name: string;
  /** 0-based. */
  lines: number[];
}

/** One place where the sides differ. `line` is that of its opening marker, 1-based. */
export interface Hunk {
  line: number;
  ours: Side;
  theirs: Side;
}

export function conflictHunks(lines: readonly string[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (const [index, part] of partsOf(lines).parts.entries()) {
    const text = lines[index] ?? '';
    const hunk = hunks.at(-1);
    if (part === 'ours' || part === 'theirs') hunk?.[part].lines.push(index);
    if (part !== 'marker') continue;
    // After a rename, git adds the file's path to the name.
    const name = text.replace(/^[<>]+\s*|:\S+\.md$/g, '');
    if (text.startsWith('<')) {
      hunks.push({ line: index + 1, ours: { name, lines: [] }, theirs: { name: '', lines: [] } });
    } else if (hunk && text.startsWith('>')) hunk.theirs.name = name;
  }
  return hunks;
}

/** The numbers of the lines to take out, so that a text holds both sides of each conflict, one after the other. */
export function surplusLines(lines: readonly string[]): Set<number> {
  const { parts } = partsOf(lines);
  const surplus = new Set(parts.flatMap((part, index) => (part === 'marker' || part === 'base' ? index : [])));
  // The diff3 style repeats what both sides start with, such as the title of a file that both created.
  for (const { ours, theirs } of conflictHunks(lines)) {
    for (const [offset, line] of theirs.lines.entries()) {
      if (lines[line] !== lines[ours.lines[offset] ?? -1]) break;
      surplus.add(line);
    }
  }
  return surplus;
}
