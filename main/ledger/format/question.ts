import { oneLine } from '../../text/text';

/** What an agent asked the owner. It is the text of the task's Blocker section. */
export interface Question {
  text: string;
  options: string[];
}

const OPTION = /^[-*] Option: (.+)$/;
const PASSES_FOR_OPTION = /^(?=\\*[-*] Option: )/gm;
const ESCAPED_OPTION = /^\\(?=\\*[-*] Option: )/gm;

export function questionText({ text, options }: Question): string {
  const list = options.map((option) => `- Option: ${oneLine(option)}`).join('\n');
  return [text.replace(PASSES_FOR_OPTION, '\\'), list].filter(Boolean).join('\n\n');
}

export function parseQuestion(blocker: string): Question | undefined {
  if (!blocker) return undefined;
  const lines = blocker.split('\n');
  const options = lines.flatMap((line) => OPTION.exec(line)?.[1] ?? []);
  const text = lines.filter((line) => !OPTION.test(line)).join('\n');
  return { text: text.replace(ESCAPED_OPTION, '').trim(), options };
}
