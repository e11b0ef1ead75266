/** The 1-based line of the first git conflict marker, if a text has a conflict in it. */
export function conflictLine(lines: readonly string[]): number | undefined {
  const opening = lines.findIndex((line) => line.startsWith('<<<<<<<'));
  const isClosed = opening >= 0 && lines.some((line, index) => index > opening && line.startsWith('>>>>>>>'));
  return isClosed ? opening + 1 : undefined;
}

const isConflictMarker = (line: string): boolean => /^(<{7}|>{7}|\|{7})(\s|$)|^={7}\s*$/.test(line);

/** The two texts that a merge could not choose between. */
export function conflictSides(lines: readonly string[]): [string[], string[]] {
  const ours: string[] = [];
  const theirs: string[] = [];
  const markers = markerLines(lines);
  // Our side follows `<`, the common ancestor `|`, their side `=`, and the text that both share `>`.
  let lastMarker = '>';
  for (const [index, line] of lines.entries()) {
    if (markers.has(index)) {
      lastMarker = line.charAt(0);
      continue;
    }
    if (lastMarker === '<' || lastMarker === '>') ours.push(line);
    if (lastMarker === '=' || lastMarker === '>') theirs.push(line);
  }
  return [ours, theirs];
}

/** The numbers of the marker lines. Without them, a text holds both sides of each conflict, one after the other. */
export function markerLines(lines: readonly string[]): Set<number> {
  const markers = new Set<number>();
  let isInside = false;
  for (const [index, line] of lines.entries()) {
    // Outside a conflict, a row of equals signs underlines a heading.
    if (!isConflictMarker(line) || (!isInside && !line.startsWith('<'))) continue;
    isInside = !line.startsWith('>');
    markers.add(index);
  }
  return markers;
}
