/** Text that a change has replaced, by what it was: "goal", "subtasks", "checkpoint". */
export type Replaced = Record<string, string | undefined>;

const START = /\nReplaced [^\n]+:\n```/;

function fenced(text: string): string {
  const longestRun = text.match(/`+/g)?.reduce((longest, run) => Math.max(longest, run.length), 0) ?? 0;
  const fence = '`'.repeat(Math.max(3, longestRun + 1));
  return `${fence}\n${text}\n${fence}`;
}

/** The lines that end a log entry to quote what its change replaced, so that it can be got back. */
export function quoteReplaced(replaced: Replaced): string {
  return Object.entries(replaced)
    .map(([name, text]) => (text ? `\nReplaced ${name}:\n${fenced(text)}` : ''))
    .join('');
}

/** The text of one name that a log entry quotes. */
export function replacedIn(entryText: string, name: string): string | undefined {
  return new RegExp(`\nReplaced ${name}:\n(\`{3,})\n([^]*?)\n\\1(?:\n|$)`).exec(entryText)?.[2];
}

/** A log entry without those lines, for a summary: there, old text would be taken for current. */
export function withoutReplaced(text: string): string {
  return text.slice(0, START.exec(text)?.index);
}
