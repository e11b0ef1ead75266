import { join } from 'node:path';
import { answerHook } from '../../main/hooks/answer';
import { commitAll, read, write } from './folders';
import { userWithLedger } from './user';

export const textOf = (lines) => lines.map((line) => `${line}\n`).join('');

/** A repository with a ledger that git ignores. Its clock moves on at each reading, so no two events share a time. */
export async function repositoryWith(files) {
  const user = await userWithLedger();
  const clock = { time: Date.now() };
  const now = () => (clock.time += 5);
  for (const [path, text] of Object.entries({ '.gitignore': '_todo/\n.env\n', ...files })) write(user.root, path, text);
  const base = commitAll(user.root);
  return { ...user, clock, now, base };
}

/** A session whose host sends its events to the real hook code, in this process. */
export async function agentIn(repository, id, host = 'claude', cwd = repository.root) {
  const { context, now, run } = repository;
  const own = { context: { ...context, now }, parentPid: process.pid };
  const send = (event, fields) => answerHook(host, { session_id: id, cwd, hook_event_name: event, ...fields }, own);

  /** Announces a call. The function that it resolves to reports the call's end. */
  async function begin(tool_name, tool_input, more) {
    await send('PreToolUse', { tool_name, tool_input, ...more });
    return (event = 'PostToolUse') => send(event, { tool_name, tool_input, ...more });
  }
  async function call(name, input, effect, more) {
    const end = await begin(name, input, more);
    await effect();
    return end();
  }
  function ours(name, operation, input) {
    return call(`mcp__ledgerbar__todo_${name}`, input, () => run(operation, input, { session: id, cwd, now }));
  }
  const prompt = () => send('UserPromptSubmit', { prompt: 'Go on' });
  await send('SessionStart', { source: 'startup' });
  await prompt();
  return {
    send,
    begin,
    call,
    prompt,
    start: (slug) => ours('start', 'claim', { slug, title: `Task ${slug}` }),
    submit: (slug) => ours('submit', 'submit', { slug, summary: 'Done' }),
    shell: (command, effect) => call('Bash', { command }, effect),
    write: (path, content) => call('Write', { file_path: path, content }, () => write(cwd, path, content)),
    edit(path, old_string, new_string, more) {
      const effect = () => write(cwd, path, read(cwd, path).replace(old_string, new_string));
      return call('Edit', { file_path: join(cwd, path), old_string, new_string }, effect, more);
    },
    patch: (body, effect) => call('apply_patch', { command: `*** Begin Patch\n${body}\n*** End Patch\n` }, effect),
  };
}

/** A task's review as the panel gets it, with the changed rows of each file. */
export async function reviewOf({ run, now }, slug, scope = 'whole') {
  const panel = { caller: 'panel', now };
  const review = await run('panel.work', { slug, scope }, panel);
  const paths = review.files.map(({ path }) => path);
  const diffs = paths.length > 0 ? await run('panel.diff', { slug, scope, paths, context: 0 }, panel) : [];
  const rowsOf = (path) => diffs.find((diff) => diff.path === path).hunks?.flat() ?? [];
  const files = review.files.map((file) => ({
    ...file,
    rows: rowsOf(file.path).filter(({ kind }) => kind !== 'same'),
  }));
  return { ...review, files };
}

/** By path: whose the file is, and then each changed line with its author, as in "+text own". */
export async function authorsOf(repository, slug, scope) {
  const { files } = await reviewOf(repository, slug, scope);
  const worded = ({ kind, text, author }) =>
    `${kind === 'added' ? '+' : '-'}${text} ${author.task?.slug ?? author.whose}`;
  return Object.fromEntries(files.map(({ path, whose, rows }) => [path, [whose, ...rows.map(worded)]]));
}
