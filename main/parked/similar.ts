import { isOpen, type Item } from './item';

const FILLER = new Set(
  'the an and or to of in on for from with by at as is are be it its this that into per via then add implement build make create support handle extract display show use'.split(
    ' ',
  ),
);
const CHINESE_FILLER = /添加|增加|实现|支持|处理|创建|显示|使用|[的了和与及给把]/g;

/** Spaces and the punctuation of prose. Signs such as + # % / _ < > are part of what a title says. */
const SEPARATORS = /[\s.,;:!?'"`()。、¡¿\p{Pd}\p{Pi}\p{Pf}「」『』《》【】]+/gu;

/** What a run of separators means between two characters. Usually that is nothing. */
function meaningOf(run: string, before: string, after: string): string {
  // 1.5, 1-5 and 1 5 are not 15.
  if (/\d/.test(before) && /\d/.test(after)) return run.replace(/\s/g, '') || ' ';
  if (after === '=' && run.endsWith('!')) return '!';
  // The start of a word such as .env, --force, -1 or !important.
  const [, prefix = ''] = /[\s'"`(]([.!-]+)$/.exec(before ? run : ` ${run}`) ?? [];
  return after ? prefix : '';
}

/** Equal for titles that are the same apart from case, spacing and punctuation. */
export function titleKey(title: string): string {
  const text = title.normalize('NFKC').toLowerCase().trim();
  const key = text.replace(SEPARATORS, (run, at: number) =>
    meaningOf(run, text.charAt(at - 1), text.charAt(at + run.length)),
  );
  return key || text;
}

/** Chinese has no spaces, so each pair of neighbouring characters stands for a word. */
function wordsOf(title: string): Set<string> {
  const lower = title.toLowerCase().replace(CHINESE_FILLER, '');
  const words = (lower.match(/(?:(?!\p{Script=Han})[\p{L}\p{N}]){2,}/gu) ?? []).filter((word) => !FILLER.has(word));
  const pairs = [...lower.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair = '']) => pair);
  return new Set([...words.map((word) => (word.length > 3 ? word.replace(/(?<!s)s$/, '') : word)), ...pairs]);
}

/** Gives the share of the shorter title's words that the other has too; zero if it has fewer than `leastWords`. */
function likenessTo(title: string, leastWords: number): (other: string) => number {
  const words = wordsOf(title);
  return (other) => {
    const others = wordsOf(other);
    const smaller = Math.min(words.size, others.size);
    return smaller < leastWords ? 0 : [...words].filter((word) => others.has(word)).length / smaller;
  };
}

/** Only ever a hint: "Enable rate limiting" is similar to "Disable rate limiting". */
export function similarTo(title: string): (other: string) => boolean {
  const likeness = likenessTo(title, 2);
  return (other) => likeness(other) > 0.6;
}

/** The similar item that was recorded with this one, while both are open and still alike. */
export function similarItem(item: Item, itemWithId: (id: string) => Item | undefined): Item | undefined {
  const other = isOpen(item) && typeof item.similarTo === 'string' ? itemWithId(item.similarTo) : undefined;
  return other && isOpen(other) && similarTo(item.title)(other.title) ? other : undefined;
}
