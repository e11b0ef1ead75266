// A diff may pair identical lines otherwise than their history does, so its lines are matched to the trace here.
import type { Author } from '../types';
import { groupBy } from './group-by';
import { isSameAuthor, type Line, type Trace, UNKNOWN } from './trace';

function agreed([first = UNKNOWN, ...rest]: Author[]): Author {
  return rest.every((author) => isSameAuthor(author, first)) ? first : UNKNOWN;
}

/** A line that the diff shows as changed, though it never was, stands for an identical one that the diff does not show. */
function authorsAt(lines: readonly Line[], numbers: number[], authorOf: (line: Line) => Author | undefined): Author[] {
  const shown = new Set(numbers);
  const unshown = groupBy(
    lines.filter((_line, index) => !shown.has(index + 1)),
    ({ print }) => print,
  );
  return numbers.map((number) => {
    const line = lines[number - 1];
    if (!line) return UNKNOWN;
    return authorOf(line) ?? agreed((unshown.get(line.print) ?? []).flatMap((twin) => authorOf(twin) ?? []));
  });
}

/** `numbers` count from 1, in the last version. */
export function addersOf(trace: Trace, numbers: number[]): Author[] {
  return authorsAt(trace.lines, numbers, ({ addedBy }) => addedBy);
}

/** `numbers` count from 1, in the first version. */
export function removersOf(trace: Trace, numbers: number[]): Author[] {
  return authorsAt(trace.first, numbers, ({ print, removal }) => {
    if (!removal) return undefined;
    // The line may have been written again, and then removed by somebody else.
    const later = trace.goneLike(print).flatMap((copy) => {
      return copy.addedBy && copy.removal && copy.removal.order > removal.order ? copy.removal.by : [];
    });
    return agreed([removal.by, ...later]);
  });
}
