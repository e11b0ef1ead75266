/** The 1-based line of the first git conflict marker, if a text has a conflict in it. */
export function conflictLine(lines: readonly string[]): number | undefined {
  const opening = lines.findIndex((line) => line.startsWith('<<<<<<<'));
  const isClosed = opening >= 0 && lines.some((line, index) => index > opening && line.startsWith('>>>>>>>'));
  return isClosed ? opening + 1 : undefined;
}

const isConflictMarker = (line: string): boolean => /^(<{7}|>{7}|\|{7})(\s|$)|^={7}\s*$/.test(line);

/** The two texts that a merge could not choose between. */
export function conflictSides(lines: readonly string[]): [string[], string[]] {
  const sides: [string[], string[]] = [[], []];
  const after: Record<string, string[][]> = { '<': [sides[0]], '|': [], '=': [sides[1]], '>': sides };
  let targets: string[][] = sides;
  for (const line of lines) {
    // Outside a conflict, a row of equals signs underlines a heading.
    const isMarker = isConflictMarker(line) && (targets !== sides || line.startsWith('<'));
    if (isMarker) targets = after[line.charAt(0)] ?? sides;
    else for (const target of targets) target.push(line);
  }
  return sides;
}

/** The numbers of the marker lines. Without them, a text holds both sides of each conflict, one after the other. */
export function markerLines(lines: readonly string[]): Set<number> {
  const markers = new Set<number>();
  let isInside = false;
  for (const [index, line] of lines.entries()) {
    if (!isConflictMarker(line) || (!isInside && !line.startsWith('<'))) continue;
    isInside = !line.startsWith('>');
    markers.add(index);
  }
  return markers;
}
