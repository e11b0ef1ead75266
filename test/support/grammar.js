import { join } from 'node:path';
import { filesIn } from './folders';

// The original plugin's grammar, written from its description and independently of Ledgerbar's reader.
const STATE = '(todo|doing|blocked|review)';
const INDEX_ROW = new RegExp(
  `^- \\[${STATE}\\] \\*\\*([a-z0-9-]+)\\*\\* — .+ → \\[(?:Details|详情)\\]\\(tasks/\\2\\.md\\)$`,
);
const QUEUE_ROW = new RegExp(`^- \\[${STATE}\\] ([a-z0-9-]+)$`);
const LOG_ENTRY = /^- \d{4}-\d\d-\d\d \d\d:\d\d:\d\d \[#(\d+)\] \S/;
const firstField = (text, names) => new RegExp(`^\\s*-\\s*(?:${names})\\s*[:：]\\s*(.*)$`, 'm').exec(text)?.[1].trim();

/** Reads a ledger as the original would, and throws at anything that it or its doctor would not accept. */
export function readAsOriginal(root) {
  const files = filesIn(join(root, '_todo'));
  const demand = (holds, what) => {
    if (!holds) throw new Error(`The original plugin would reject ${what}`);
    return holds;
  };
  const lines = (path, start) => files[path].split('\n').filter((line) => line.startsWith(start));
  const rows = (path, pattern) =>
    lines(path, '- [').map((line) => demand(pattern.exec(line), line).slice(1, 3).join(' '));
  const states = {};
  const outcomes = {};
  for (const [path, text] of Object.entries(files)) {
    const [, folder, slug] = /^(tasks|archived)\/(.+)\.md$/.exec(path) ?? [];
    if (!folder) continue;
    const front = demand(/^---\n([^]*?)\n---\n/.exec(text), `the front matter of ${path}`)[1];
    for (const line of front.split('\n')) demand(/^(#.*|[a-z_]+: (".*"|'.*'|\[.*\]))$/.test(line), line);
    const status = /^status: "(\w+)"$/m.exec(front)[1];
    if (folder === 'tasks') states[slug] = status;
    else {
      demand(status === 'archived' && /^## (Delivery record|交付记录)$/m.test(text), `the record of ${path}`);
      demand(firstField(text, 'Sign-off|签收') && firstField(text, 'Evidence|验收证据'), `the sign-off of ${path}`);
      outcomes[slug] = firstField(text, 'Outcome|结论') === 'completed' ? 'completed' : 'dropped';
    }
  }
  const expected = Object.entries(states)
    .map(([slug, state]) => `${state} ${slug}`)
    .sort()
    .join();
  demand(rows('tasks.md', INDEX_ROW).sort().join() === expected, 'the index');
  demand(rows('todo.md', QUEUE_ROW).sort().join() === expected, 'the queue');
  const ids = lines('context/log.md', '- ').map((line) => Number(demand(LOG_ENTRY.exec(line), line)[1]));
  return { states, outcomes, ids };
}
