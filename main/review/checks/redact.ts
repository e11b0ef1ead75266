// A command is shown to the owner and kept for weeks, so what looks like a secret is taken out first.

export const OMITTED = '…';

const SECRET_NAME = /token|secret|passw|pwd|credential|auth|key|cookie|header/i;
const HARMLESS_SETTING = /^\w+=(\d|true|false|test|development|production|)$/;
const ADDRESS_LOGIN = /(?<=:\/\/)[^\s/]+(?=@)/g;
/** A known prefix, or a long run of letters and digits such as no word has. */
const TOKEN = /\b(?:(?:sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z])[-_][\w-]{8,}|(?=[a-z]*\d)[a-z\d]{20,})/gi;

function redactWord(word: string, previous: string): string {
  if (/^--?[\w.-]+$/.test(previous) && SECRET_NAME.test(previous) && !word.startsWith('-')) return OMITTED;
  const [setting, name] = /^["']?([^\s=]+)=/.exec(word) ?? [];
  if (setting && name) {
    // Any variable may hold a secret. An option says so by its name.
    const isSecret = /^\w+\+?$/.test(name) ? !HARMLESS_SETTING.test(word) : SECRET_NAME.test(word);
    if (isSecret) return `${name}=${OMITTED}`;
  }
  return word.replace(ADDRESS_LOGIN, OMITTED).replace(TOKEN, OMITTED);
}

/** A command's words as they were typed, without the values of variables, passwords and tokens. */
export const redact = (words: string[]): string[] =>
  words.map((word, index) => redactWord(word, words[index - 1] ?? ''));
