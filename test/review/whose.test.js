import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { agentIn, authorsOf, repositoryWith, reviewOf, textOf } from '../support/agents-at-work';
import { commitAll, git, rewrite, write } from '../support/folders';
import { tempFolder } from '../support/ledger';

const CODE = textOf(['one', 'two', 'three', 'four', 'five', 'six']);

/** Two sessions in one checkout, at work on the tasks `a` and `b`. */
async function twoAgents(files = { 'code.ts': CODE }, host = 'claude') {
  const repository = await repositoryWith(files);
  const first = await agentIn(repository, 'first', host);
  const second = await agentIn(repository, 'second');
  await first.start('a');
  await second.start('b');
  const replace = (path, from, to) => rewrite(repository.root, path, (text) => text.replace(from, to));
  return { repository, root: repository.root, first, second, replace };
}

describe('two agents in one checkout', () => {
  it('keeps the other task’s work out of a task that lists no files', async () => {
    const { repository, first, second } = await twoAgents();
    await first.write('a.ts', 'mine\n');
    await second.write('b.ts', 'theirs\n');
    await first.edit('code.ts', 'one', 'ONE');
    await second.edit('code.ts', 'six', 'SIX');
    expect(await authorsOf(repository, 'a')).toEqual({
      'a.ts': ['own', '+mine own'],
      'b.ts': ['other', '+theirs b'],
      'code.ts': ['shared', '-one own', '+ONE own', '-six b', '+SIX b'],
    });
    expect((await repository.run('diff', { slug: 'a' })).size).toEqual({ added: 2, removed: 1 });
  });

  it('shows what a task edited outside the files that it lists', async () => {
    const { repository, root, first } = await twoAgents({ 'code.ts': CODE, 'auth.ts': 'skipAuth = false\n' });
    await repository.run('edit', { slug: 'a', files: ['code.ts'] }, { session: 'first' });
    await first.edit('auth.ts', 'false', 'true');
    await first.shell('./migrate', () => write(root, 'drop.sql', 'DROP TABLE users;\n'));
    expect(await authorsOf(repository, 'a')).toEqual({
      'auth.ts': ['own', '-skipAuth = false own', '+skipAuth = true own'],
      'drop.sql': ['unknown', '+DROP TABLE users; unknown'],
    });
  });

  it('gives each its own lines when their calls overlap', async () => {
    const { repository, first, second, replace } = await twoAgents();
    const endFirst = await first.begin('Edit', { file_path: 'code.ts', old_string: 'one\n', new_string: 'a {\n}\n' });
    const endSecond = await second.begin('Edit', { file_path: 'code.ts', old_string: 'six\n', new_string: 'b {\n}\n' });
    replace('code.ts', 'one\n', 'a {\n}\n');
    replace('code.ts', 'six\n', 'b {\n}\n');
    replace('code.ts', 'three\n', 'three\nby hand\n');
    await endFirst();
    await endSecond();
    expect(await authorsOf(repository, 'a')).toEqual({
      'code.ts': ['shared', '-one own', '+a { own', '+} own', '+by hand unknown', '-six b', '+b { b', '+} b'],
    });
  });

  it('does not give a session the lines that it kept when it wrote a whole file', async () => {
    const { repository, first, second, replace } = await twoAgents();
    await second.edit('code.ts', 'two\n', 'two\ntheirs\n');
    replace('code.ts', 'four\n', 'four\nby hand\n');
    await first.write('code.ts', textOf(['one', 'two', 'three', 'four', 'by hand', 'five', 'six', 'theirs', 'mine']));
    expect(await authorsOf(repository, 'a')).toEqual({
      'code.ts': ['own', '+by hand unknown', '+theirs unknown', '+mine own'],
    });
  });

  it('leaves a file open that another task edited and a command changed too', async () => {
    const { repository, first, second, replace } = await twoAgents();
    await second.edit('code.ts', 'one', 'ONE');
    await first.shell('sed -i s/six/SIX/ code.ts', () => replace('code.ts', 'six', 'SIX'));
    expect((await authorsOf(repository, 'a'))['code.ts'][0]).toBe('unknown');
  });

  it('credits nothing to a call that failed, however its host reports that', async () => {
    const { repository, first, replace } = await twoAgents();
    const end = await first.begin('Edit', { file_path: 'code.ts', old_string: 'one', new_string: 'ONE' });
    replace('code.ts', 'one', 'ONE');
    await end('PostToolUseFailure');
    await first.patch('*** Update File: code.ts\n@@\n-three\n+THREE', () => undefined);
    await first.begin('Edit', { file_path: 'code.ts', old_string: 'six', new_string: 'SIX' });
    replace('code.ts', 'three', 'THREE');
    replace('code.ts', 'six', 'SIX');
    const [{ rows }] = (await reviewOf(repository, 'a')).files;
    expect(rows.map(({ author }) => author.whose)).toEqual(Array(6).fill('unknown'));
  });

  it('holds through a commit, an amend, a stash, a revert and two renames', async () => {
    const { repository, root, first, second } = await twoAgents();
    await first.edit('code.ts', 'one\n', 'one\nmine\n');
    commitAll(root);
    await second.edit('code.ts', 'six\n', 'six\ntheirs\n');
    git(root, 'commit', '-a', '--amend', '-m', 'Both');
    git(root, 'revert', '--no-edit', 'HEAD');
    await second.edit('code.ts', 'three\n', 'three\nstashed\n');
    git(root, 'stash');
    git(root, 'revert', '--no-edit', 'HEAD');
    git(root, 'stash', 'pop');
    git(root, 'mv', 'code.ts', 'between.ts');
    await first.edit('between.ts', 'four\n', 'four\nlater\n');
    git(root, 'mv', 'between.ts', 'last.ts');
    await first.write('draft.ts', 'never committed\n');
    renameSync(join(root, 'draft.ts'), join(root, 'final.ts'));
    expect(await authorsOf(repository, 'a')).toEqual({
      'final.ts': ['own', '+never committed own'],
      'last.ts': ['shared', '+mine own', '+stashed b', '+later own', '+theirs b'],
    });
  });
});

describe('tools', () => {
  it('follows a patch that adds, updates, moves and deletes files', async () => {
    const { repository, root, first, second, replace } = await twoAgents(
      { 'code.ts': CODE, 'old.ts': 'old\n' },
      'codex',
    );
    await second.edit('code.ts', 'six\n', 'six\ntheirs\n');
    const patch = [
      '*** Add File: new/file.ts\n+fresh',
      '*** Update File: code.ts\n*** Move to: moved.ts\n@@ one\n two \n-three\n+THREE',
      '*** Delete File: old.ts',
    ];
    await first.patch(patch.join('\n'), () => {
      write(root, 'new/file.ts', 'fresh\n');
      replace('code.ts', 'three', 'THREE');
      renameSync(join(root, 'code.ts'), join(root, 'moved.ts'));
      rmSync(join(root, 'old.ts'));
    });
    expect(await authorsOf(repository, 'a')).toEqual({
      'moved.ts': ['shared', '-three own', '+THREE own', '+theirs b'],
      'new/file.ts': ['own', '+fresh own'],
      'old.ts': ['own', '-old own'],
    });
  });

  it('follows DSH’s editor', async () => {
    const { repository, first, replace } = await twoAgents(undefined, 'dsh');
    const editor = (input, effect) => first.call('str_replace_editor', { path: 'code.ts', ...input }, effect);
    await editor({ command: 'insert', insert_line: 1, new_str: 'new' }, () => replace('code.ts', 'two', 'new\ntwo'));
    await editor({ command: 'str_replace', old_str: 'six', new_str: '6' }, () => replace('code.ts', 'six', '6'));
    expect(await authorsOf(repository, 'a')).toEqual({ 'code.ts': ['own', '+new own', '-six own', '+6 own'] });
  });

  it('follows a subagent’s several edits of a file with a byte order mark and CRLF', async () => {
    const { repository, root, first } = await twoAgents({ 'code.ts': '\uFEFFone\r\ntwo\r\nthree\r\nfour' });
    const edits = [
      { old_string: 'two\nthree', new_string: '2\nthree' },
      { old_string: 'four', new_string: '4' },
    ];
    const effect = () => write(root, 'code.ts', '\uFEFFone\r\n2\r\nthree\r\n4');
    await first.call('MultiEdit', { file_path: 'code.ts', edits }, effect, { agent_id: 'sub' });
    const [{ rows }] = (await reviewOf(repository, 'a')).files;
    expect(rows.map(({ author }) => author.whose)).toEqual(Array(4).fill('own'));
  });

  it('follows an edit whose start no hook saw', async () => {
    const { repository, first, replace } = await twoAgents();
    replace('code.ts', 'two', 'TWO');
    const tool_input = { file_path: 'code.ts', old_string: 'two', new_string: 'TWO' };
    await first.send('PostToolUse', { tool_name: 'Edit', tool_input });
    expect(await authorsOf(repository, 'a')).toEqual({ 'code.ts': ['own', '-two own', '+TWO own'] });
  });

  it.each([
    ['b', 'own'],
    ['changed by hand', 'unknown'],
  ])('follows a notebook’s cell only if no other changed (the next cell is "%s")', async (next, whose) => {
    const notebook = (...sources) => JSON.stringify({ cells: sources.map((text) => ({ source: [text] })) }, null, 1);
    const { repository, root, first } = await twoAgents({ 'n.ipynb': notebook('a', 'b') });
    const input = { notebook_path: 'n.ipynb', cell_id: 'cell-0', new_source: 'print(1)' };
    await first.call('NotebookEdit', input, () => write(root, 'n.ipynb', notebook('print(1)', next)));
    expect((await authorsOf(repository, 'a'))['n.ipynb'][0]).toBe(whose);
  });
});

describe('which task an edit is for', () => {
  it.each(['start', 'submit'])('counts what was edited just before the %s', async (step) => {
    const repository = await repositoryWith({ 'code.ts': CODE });
    await repository.run('add', { slug: 'a', title: 'A' });
    const agent = await agentIn(repository, 'first');
    await agent.write('yesterday.ts', 'old\n');
    repository.clock.time += 3_600_000;
    await agent.prompt();
    await agent.write('early.ts', 'early\n');
    write(repository.root, 'owner.ts', 'by hand\n');
    repository.clock.time += 3_600_000;
    await agent[step]('a');
    const authors = await authorsOf(repository, 'a');
    expect(authors['early.ts']).toEqual(['own', '+early own']);
    const others = [authors['yesterday.ts'][0], authors['owner.ts'][0]];
    expect(others).toEqual(Array(2).fill(step === 'start' ? 'earlier' : 'unknown'));
  });

  it('follows a session from one task to the next, and back to one that was returned', async () => {
    const repository = await repositoryWith({});
    const agent = await agentIn(repository, 'first');
    await agent.start('a');
    await agent.write('a.ts', 'first\n');
    await agent.submit('a');
    await agent.start('b');
    await agent.write('b.ts', 'second\n');
    await agent.submit('b');
    const panel = { caller: 'panel', now: repository.now };
    const { version } = await repository.run('show', { slug: 'a' });
    await repository.run('send-back', { slug: 'a', text: 'More', version }, panel);
    await agent.edit('a.ts', 'first\n', 'first\nfix\n');
    expect(await authorsOf(repository, 'a')).toEqual({
      'a.ts': ['own', '+first own', '+fix own'],
      'b.ts': ['other', '+second b'],
    });
    expect((await authorsOf(repository, 'a', 'since-review'))['a.ts']).toEqual(['own', '+fix own']);
    expect((await authorsOf(repository, 'b'))['a.ts']).toEqual(['other', '+first earlier', '+fix a']);
  });
});

describe('what a command changed', () => {
  async function afterCommand() {
    const repository = await repositoryWith({});
    const agent = await agentIn(repository, 'first');
    await agent.start('a');
    await agent.shell('./generate', () => write(repository.root, 'made.ts', 'made\n'));
    return { repository, whose: async () => (await authorsOf(repository, 'a'))['made.ts'][0] };
  }

  it('is the task’s own until another session runs a command in the checkout', async () => {
    const { repository, whose } = await afterCommand();
    const other = await agentIn(repository, 'second');
    await other.call('Read', { file_path: 'made.ts' }, () => undefined);
    expect(await whose()).toBe('own');
    await other.begin('Bash', { command: './generate' });
    expect(await whose()).toBe('unknown');
  });

  it('is unknown once a session in another worktree has named this one in a command', async () => {
    const { repository, whose } = await afterCommand();
    const worktree = join(tempFolder(), 'other');
    git(repository.root, 'worktree', 'add', worktree);
    const other = await agentIn(repository, 'second', 'claude', worktree);
    await other.shell('./generate', () => undefined);
    expect(await whose()).toBe('own');
    await other.shell(`echo more >> ${repository.root}/made.ts`, () => undefined);
    expect(await whose()).toBe('unknown');
  });

  it('is unknown once an agent without hooks has worked beside the task', async () => {
    const { repository, whose } = await afterCommand();
    const hookless = { session: 'hookless', now: repository.now };
    await repository.run('claim', { slug: 'b', title: 'B' }, hookless);
    await repository.run('submit', { slug: 'b', summary: 'Done' }, hookless);
    expect(await whose()).toBe('unknown');
  });

  it('is unattributed where no hooks ran', async () => {
    const repository = await repositoryWith({});
    await repository.run('claim', { slug: 'a', title: 'A' }, { now: repository.now });
    write(repository.root, 'made.ts', 'made\n');
    expect(await reviewOf(repository, 'a')).toMatchObject({ isAttributed: false, files: [{ whose: 'unknown' }] });
  });
});
