/** The 1-based line of the first git conflict marker, if a text has a conflict in it. */
export function conflictLine(lines: readonly string[]): number | undefined {
  const opening = lines.findIndex((line) => line.startsWith('<<<<<<<'));
  const isClosed = opening >= 0 && lines.some((line, index) => index > opening && line.startsWith('>>>>>>>'));
  return isClosed ? opening + 1 : undefined;
}
