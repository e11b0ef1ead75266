/** A text as it reads, without the backslashes that keep its punctuation from being taken for Markdown. */
export const unescaped = (text: string): string => text.replace(/\\([!-/:-@[-`{-~])/g, '$1');

/** Whether a text passes a test as it is written, or as it reads. */
export const passesEitherWay = (text: string, test: (text: string) => boolean): boolean =>
  test(text) || (text.includes('\\') && test(unescaped(text)));
