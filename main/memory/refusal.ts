import { type Message, message } from '../text/message';
import { Refusal } from '../text/refusal';

const LINES_NAMED = 50;

/** A refusal that points at lines. A common word can be on thousands, so only the first are given. */
export function refusalAtLines(all: number[], reasonAt: (at: string | Message) => Message): Refusal {
  const lines = all.slice(0, LINES_NAMED);
  const more = all.length - lines.length;
  const at = more > 0 ? message('memory.more-lines', { lines: lines.join(', '), more }) : lines.join(', ');
  return new Refusal(reasonAt(at), { lines });
}
