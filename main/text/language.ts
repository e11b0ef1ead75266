export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

export function parseLanguage(text: string | undefined): Language {
  return /^(zh|cn$|chinese$|中文$)/.test(text?.trim().toLowerCase() ?? '') ? 'zh' : 'en';
}
