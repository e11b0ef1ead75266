import { latestPrompt } from './prompt';

export const SIGNOFF_REFUSED =
  "That sign-off is not in the owner's latest message, so the task stays open. Move the task to review with todo_status, and the owner will sign it off. If they did just close it, quote only their exact words.";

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
