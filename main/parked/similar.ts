import { cleanTitle } from './item';

const FILLER = new Set(
  'the an and or to of in on for from with by at as is are be it its this that into per via then add implement build make create support handle extract display show use'.split(
    ' ',
  ),
);
const CHINESE_FILLER = /添加|增加|实现|支持|处理|创建|显示|使用|[的了和与及给把]/g;

export const titleKey = (title: string): string => cleanTitle(title).toLowerCase();

/** Chinese has no spaces, so each pair of neighbouring characters stands for a word. */
function wordsOf(title: string): Set<string> {
  const lower = title.toLowerCase().replace(CHINESE_FILLER, '');
  const words = (lower.match(/(?:(?!\p{Script=Han})[\p{L}\p{N}]){2,}/gu) ?? []).filter((word) => !FILLER.has(word));
  const pairs = [...lower.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair = '']) => pair);
  return new Set([...words.map((word) => (word.length > 3 ? word.replace(/(?<!s)s$/, '') : word)), ...pairs]);
}

/** Gives the share of the shorter title's words that the other has too; zero if it has fewer than `leastWords`. */
export function likenessTo(title: string, leastWords: number): (other: string) => number {
  const words = wordsOf(title);
  return (other) => {
    const others = wordsOf(other);
    const smaller = Math.min(words.size, others.size);
    return smaller < leastWords ? 0 : [...words].filter((word) => others.has(word)).length / smaller;
  };
}

export function closeMatchFor(title: string): (other: string) => boolean {
  const likeness = likenessTo(title, 3);
  return (other) => likeness(other) >= 0.7;
}
