const BULLET = /^(?:[-*+•]|\d{1,3}[.)])\s+/;
const PLAIN_BULLET = /^[-*•]\s+/;

export const hasBullet = (line: string): boolean => BULLET.test(line);

/** Lines as the items of a list. "+ 15%" and "404. Not found" keep their start unless they stand among other bullets. */
export function withoutBullets(lines: string[]): string[] {
  const isList = lines.length > 1 && lines.every(hasBullet);
  return lines.map((line) => line.replace(isList ? BULLET : PLAIN_BULLET, ''));
}
