import { latestPrompt } from './prompt';

/** Words, and single Chinese characters, with all punctuation and case gone. */
const wordsOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/\p{Script=Han}|\p{Extended_Pictographic}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];

/** Whether the latest prompt that a person gave this session holds these words. */
export function isQuoteOfOwner(home: string, sessionId: string, quote: string): boolean {
  const words = wordsOf(quote);
  const prompt = wordsOf(latestPrompt(home, sessionId));
  return words.length > 0 && ` ${prompt.join(' ')} `.includes(` ${words.join(' ')} `);
}
