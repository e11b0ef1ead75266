import { parse } from 'shell-quote';
import { latestPrompt } from '../sessions/prompt';
import type { Hook } from './hook';

const ADVICE = 'Move the task to review with todo_status, and the owner will sign it off.';

/** Words, and single Chinese characters, with all punctuation and case gone. */
const wordsOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/\p{Script=Han}|\p{Extended_Pictographic}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];

function isQuoteOf(quote: string, prompt: string): boolean {
  const words = wordsOf(quote);
  return words.length > 0 && ` ${wordsOf(prompt).join(' ')} `.includes(` ${words.join(' ')} `);
}

/** Why a relayed sign-off is refused, if it is. */
export function checkSignoff({ journal, context }: Hook, signoff: string): string | undefined {
  if (isQuoteOf(signoff, latestPrompt(context.home, journal.session.id))) return undefined;
  return `That sign-off is not in the owner's latest message, so the task stays open. ${ADVICE} If they did just close it, quote only their exact words.`;
}

export function checkCommand(hook: Hook, command: string): string | undefined {
  const words = parse(command, (name) => `$${name}`).map((word) => (typeof word === 'string' ? word : ';'));
  for (const [index, word] of words.entries()) {
    // A command inside a quoted string, as after `sh -c`.
    const inner = /\s/.test(word) && /^-\w*c$/.test(words[index - 1] ?? '') ? checkCommand(hook, word) : undefined;
    if (inner) return inner;
    if (!/(^|[\\/])ledgerbar(\.cjs|\.cmd)?$/.test(word)) continue;
    const end = words.indexOf(';', index);
    const args = words.slice(index + 1, end < 0 ? undefined : end);
    const name = args.find((each, at) => !each.startsWith('-') && args[at - 1] !== '--root');
    if (args.includes('--help') || args.includes('-h')) continue;
    if (name === 'accept' || name === 'drop') return `Only the owner runs "ledgerbar ${name}". ${ADVICE}`;
    const signoffs = args.flatMap((each, at) =>
      each === '--signoff' ? (args[at + 1] ?? '') : (/^--signoff=([^]*)/.exec(each)?.[1] ?? []),
    );
    const reason = name === 'complete' || name === 'archive' ? checkSignoff(hook, signoffs.at(-1) ?? '') : undefined;
    if (reason) return reason;
  }
  return undefined;
}
