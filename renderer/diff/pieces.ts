import { diffArrays } from 'diff';
import { type Piece, revealHidden } from '../../main/text/hidden-characters';

/** Characters of a line, up to but without `to`. */
export interface Stretch {
  from: number;
  to: number;
}

export interface Colour extends Stretch {
  /** A class of highlight.js. */
  name: string;
}

export interface CodePiece extends Piece {
  colour: string | undefined;
  isChanged: boolean;
  isFolded: boolean;
}

/** Chinese has no spaces, so each of its characters counts as a word. */
const WORDS = /(?:(?!\p{Script=Han})[\p{L}\p{N}_])+|\s+|./gsu;
const MOST_WORD_EDITS = 60;
/** Where less of the shorter line than this is left, it was rewritten, and marking words would be noise. */
const LEAST_KEPT = 0.4;

/** The words in which a line differs from the one it replaced. */
export function changedWords(before: string, after: string): { before: Stretch[]; after: Stretch[] } {
  const changes = diffArrays([...(before.match(WORDS) ?? [])], [...(after.match(WORDS) ?? [])], {
    maxEditLength: MOST_WORD_EDITS,
  });
  const words = { before: [] as Stretch[], after: [] as Stretch[] };
  const at = { before: 0, after: 0 };
  let kept = 0;
  for (const { value, added, removed } of changes ?? []) {
    const text = value.join('');
    if (added || removed) {
      const side = added ? 'after' : 'before';
      words[side].push({ from: at[side], to: at[side] + text.length });
    } else {
      kept += text.trim().length;
    }
    if (!added) at.before += text.length;
    if (!removed) at.after += text.length;
  }
  const shorter = Math.min(before.trim().length, after.trim().length);
  return kept < shorter * LEAST_KEPT ? { before: [], after: [] } : words;
}

/** Cuts a line wherever its look changes. Every character is in one piece, as itself or by its name. */
export function piecesOf(text: string, colours: Colour[], changed: Stretch[], folds: Stretch[] = []): CodePiece[] {
  const edges = new Set([0, text.length, ...[...colours, ...changed, ...folds].flatMap(({ from, to }) => [from, to])]);
  const cuts = [...edges]
    .filter((edge) => !folds.some(({ from, to }) => from < edge && edge < to))
    .sort((a, b) => a - b);
  return cuts.flatMap((start, index) => {
    const covers = ({ from, to }: Stretch) => from <= start && start < to;
    const look = { colour: colours.find(covers)?.name, isChanged: changed.some(covers), isFolded: folds.some(covers) };
    const part = text.slice(start, cuts[index + 1]);
    if (look.isFolded) return [{ text: part, isHidden: false, ...look }];
    return revealHidden(part).map((piece) => ({ ...piece, ...look }));
  });
}
