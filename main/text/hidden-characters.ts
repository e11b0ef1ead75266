/** A stretch of text, or the name of one character that would not show. */
export interface Piece {
  text: string;
  isHidden: boolean;
}

/** Controls, direction marks, whatever draws nothing, and blanks that pass for a space. A line feed shows as itself. */
const HIDDEN = /((?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

function nameOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Splits a command so that what the owner reads is what would run. */
export function revealHidden(text: string): Piece[] {
  // Splitting on a group puts the matches at the odd places.
  return text
    .split(HIDDEN)
    .map((part, index) => (index % 2 === 1 ? { text: nameOf(part), isHidden: true } : { text: part, isHidden: false }))
    .filter((piece) => piece.text !== '');
}

/** The same on one line, for a row, a menu or a notification. */
export function revealedLine(text: string): string {
  const parts = revealHidden(text).map((piece) => (piece.isHidden ? `‹${piece.text}›` : piece.text));
  return parts.join('').trim().replace(/\n+/g, ' ↵ ');
}
