// Splits PowerShell into words and operators. It knows only enough to tell commands from the text that they carry.
import type { Value } from '../shell/scope';

export type Token =
  | { kind: 'operator'; text: string }
  /** `quote` is the one that the whole word stands in, and `text` is what is inside it. */
  | { kind: 'word'; text: string; quote: 'single' | 'double' | 'none' | 'mixed' };

const SINGLE = String.raw`'(?:[^']|'')*'`;
const DOUBLE = '"(?:[^"`]|""|`[^])*"';
const BARE = '(?:\\$\\{[^}]*\\}|[^\\s\'"`;|&(){}<>]|`[^\\r\\n])';

const TOKEN = new RegExp(
  [
    '(?<skipped>[^\\S\\n]+|`\\r?\\n|<#[^]*?#>|#.*)',
    String.raw`@(?<hereQuote>['"])\r?\n(?<here>[^]*?)\r?\n\k<hereQuote>@`,
    String.raw`(?<operator>[1-6*]?>(?:&\d|>)?|&&|\|\||[$@]?\(|@?\{|[\n;|&)}])`,
    `(?<word>(?:${SINGLE}|${DOUBLE}|${BARE})+)`,
  ].join('|'),
  'gy',
);
const ONLY_SINGLE = new RegExp(`^${SINGLE}$`);
const ONLY_DOUBLE = new RegExp(`^${DOUBLE}$`);

function wordOf(text: string): Token {
  if (ONLY_SINGLE.test(text)) return { kind: 'word', quote: 'single', text: text.slice(1, -1).replaceAll("''", "'") };
  if (ONLY_DOUBLE.test(text)) return { kind: 'word', quote: 'double', text: text.slice(1, -1).replaceAll('""', '"') };
  return { kind: 'word', quote: /['"]/.test(text) ? 'mixed' : 'none', text };
}

/** Undefined for a script that cannot be read to its end. */
export function tokensOf(script: string): Token[] | undefined {
  const tokens: Token[] = [];
  let length = 0;
  // PowerShell takes the curly quotes for plain ones.
  const plain = script.replace(/[\u2018-\u201B]/g, "'").replace(/[\u201C-\u201E]/g, '"');
  for (const match of plain.matchAll(TOKEN)) {
    const { hereQuote, here, operator, word } = match.groups ?? {};
    length += match[0].length;
    if (here !== undefined) tokens.push({ kind: 'word', quote: hereQuote === "'" ? 'single' : 'double', text: here });
    else if (operator) tokens.push({ kind: 'operator', text: operator });
    else if (word) tokens.push(wordOf(word));
  }
  return length === plain.length ? tokens : undefined;
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** A word's text once its variables are filled in. Their names are in lower case. */
export function valueOf(token: Token | undefined, variables: Map<string, string>): Value {
  if (token?.kind !== 'word' || token.quote === 'mixed') return undefined;
  if (token.quote === 'single') return token.text;
  // Outside quotes, these pass a list of arguments, or read a property.
  if (token.quote === 'none' && /^@|,|^\$[\w:]+[.[]/.test(token.text)) return undefined;
  const parts = token.text.split(/(`[^]|\$\{[^}]*\}|\$[\w:]*)/).map((part) => {
    if (part.startsWith('`')) return ESCAPES[part.slice(1)] ?? part.slice(1);
    return part.startsWith('$') ? variables.get(part.replace(/[${}]/g, '').toLowerCase()) : part;
  });
  return parts.includes(undefined) ? undefined : parts.join('');
}
