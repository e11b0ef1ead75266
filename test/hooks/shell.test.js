import { join } from 'node:path';
import { expect, it } from 'vitest';
import { respondTo } from '../../main/agents/respond';
import { claude } from '../../main/hosts/claude/host';
import { codex } from '../../main/hosts/codex/host';
import { read, write } from '../support/folders';
import { agentOf } from '../support/hooks';
import { userWithLedger } from '../support/user';

const [INDEX, TASK] = ['_todo/tasks.md', '_todo/tasks/a.md'];

function eventOf(host, platform, tool_input) {
  return host.hooks.decode({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input }, platform).event;
}

async function guardedShell() {
  const user = await userWithLedger();
  await user.run('add', { slug: 'a', title: 'A', status: 'review', subtasks: ['One'] });
  const runtime = { cwd: user.root, env: user.env, home: user.home, now: Date.now };
  async function denied(commands, more) {
    const found = [];
    for (const command of commands) {
      const verdict = await respondTo(
        eventOf(claude, 'linux', { command, ...more }),
        { id: 'one', host: claude },
        runtime,
      );
      if (verdict.kind === 'deny') found.push(command);
    }
    return found;
  }
  return { ...user, denied };
}

it('lets through every command that only mentions or reads a guarded file', async () => {
  const { denied } = await guardedShell();
  expect(
    await denied([
      `git commit -m 'Move TODO.txt -> ${INDEX}'`,
      `git commit -m "$(cat <<'EOF'\nOwner's list > ${INDEX} (see ledgerbar accept)\nEOF\n)"`,
      `gh pr create --body "a -> ${INDEX}; tee ${INDEX}"`,
      "cat > PR.txt <<'EOF'\nRun `ledgerbar accept a` when happy.\nEOF",
      `cat > run.sh <<'EOF'\necho hi > ${INDEX}\nEOF`,
      `cat > notes.md <<EOF\n> ${INDEX} is derived\nEOF`,
      `python3 - <<'EOF'\nprint(1 > 0, "${INDEX}")\nEOF`,
      `node -e "[1].map((x) => '${INDEX}')"`,
      `echo '==> ${INDEX}'; cat ${INDEX}`,
      `echo a \\> ${INDEX}`,
      `ls # > ${INDEX}`,
      `[[ a > ${INDEX} ]] && echo later`,
      `sed -i 's/a/b/' src/x.ts\ngit add src/x.ts ${INDEX}`,
      `sed -i 's/a/b/' x.ts\ncat .workbuddy/memory/MEMORY.md`,
      `sed -i 's|TODO.md|${INDEX}|' README.md`,
      `sed -i -e '1r' -f ${INDEX} README.md`,
      `sed -n 1,5p ${INDEX} 2>/dev/null`,
      `sed --silent -e p ${INDEX}`,
      `perl -Mstrict -ne 'print' ${INDEX}`,
      `perl -i tidy.pl --from ${INDEX}`,
      `awk '$1 > 2' ${INDEX}`,
      `grep -n todo ${INDEX} | tee out.md`,
      `tee out.md < ${INDEX}`,
      `wc -l < ${INDEX} >&2`,
      `diff <(git show HEAD:${INDEX}) ${INDEX} > changes.md`,
      `cp ${INDEX} backup.md`,
      `cp -t backups ${TASK} ${INDEX}`,
      'cp -r _todo backup',
      'cp ~/.workbuddy/MEMORY.md ~/.workbuddy/MEMORY.md.bak',
      `dd if=${INDEX} of=copy.md`,
      `truncate -r ${INDEX} other.md`,
      `git checkout --theirs ${INDEX} 2>&1`,
      `ssh box 'echo x > ${INDEX}'`,
      `docker run image sh -c 'echo x > ${INDEX}'`,
      `bash build.sh -c 'echo x > ${INDEX}'`,
      'echo x > src/memory/notes.md',
      'echo x > docs/todo/tasks.md',
      'echo x > _todo/tasks/read_me.first.txt',
    ]),
  ).toEqual([]);
});

it('lets through a write whose file is elsewhere or is not certain', async () => {
  const { denied } = await guardedShell();
  expect(
    await denied([
      `cd fixture && echo x > ${INDEX}`,
      `cd fixture || exit 1\necho x > ${INDEX}`,
      `cd "$(mktemp -d)"; echo x > ${INDEX}`,
      `mkdir x && cd x\necho x > ${INDEX}`,
      `if test -d x; then cd x; fi; echo x > ${INDEX}`,
      `for d in a b; do cd $d; echo x > ${INDEX}; done`,
      `pushd x; echo x > ${INDEX}; popd`,
      `cd; echo x > ${INDEX}`,
      `cd -; echo x > ${INDEX}`,
      `go() { cd x; }; go; echo x > ${INDEX}`,
      `unused() { echo x > ${INDEX}; }`,
      `. ./enter.sh; echo x > ${INDEX}`,
      `env -C x sh -c 'echo x > ${INDEX}'`,
      '(cd _todo); echo x > tasks.md',
      'cd _todo | cat; echo x > tasks.md',
      'cd _todo & echo x > tasks.md',
      'cd _todo || echo x > tasks.md',
      `echo x > "$OUT/${INDEX}"`,
      `echo x > $OUT${INDEX}`,
      `F=${INDEX}; F=$(mktemp); echo x > $F`,
      `F=${INDEX}; for F in a b; do echo x > $F; done`,
      `F=${INDEX}; read F; echo x > $F`,
      `F=${INDEX} true; echo x > $F`,
      'export HOME=$(mktemp -d); echo x > ~/.workbuddy/MEMORY.md',
      "HOME=/elsewhere sh -c 'echo x > $HOME/.workbuddy/MEMORY.md'",
      "echo x > '~/.workbuddy/MEMORY.md'",
      `echo x > ${INDEX}; echo "never closed`,
    ]),
  ).toEqual([]);
  expect(await denied([`echo x > ${INDEX}`], { workdir: 'fixture' })).toEqual([]);
});

it('refuses a command that writes the index, the queue or memory', async () => {
  const { denied, root } = await guardedShell();
  const commands = [
    `echo x > ${INDEX}`,
    `echo x>>"${join(root, '_todo/todo.md').replaceAll('\\', '/')}"`,
    `# Tidy up\nsort list \\\n  &> ${INDEX}`,
    `{ echo a; echo b; } >| ./${INDEX}`,
    `cat <<'EOF' > ${INDEX}\nx\nEOF`,
    `echo x | sudo tee -a log.txt ${INDEX} > /dev/null`,
    `sed -i.bak -e 's/a/b/' ${INDEX}`,
    `sed -i '' '/a/d' ${INDEX}`,
    `/usr/bin/sed -Ei 's/a/b/' README.md ${INDEX}`,
    `perl -pi -e 's/a/b/' ${INDEX}`,
    `sort ${INDEX} > sorted && mv sorted ${INDEX}`,
    'cp old/tasks.md _todo/',
    `truncate -s 0 ${INDEX}`,
    `dd if=x of=${INDEX}`,
    'cd _todo && echo x >> tasks.md',
    'true && cd _todo && echo x >> tasks.md',
    'cd _todo/tasks || exit\necho x >> ../todo.md',
    `(cd x); echo x > ${INDEX}`,
    `echo x > "$PWD/${INDEX}"`,
    'D=_todo; echo x > "${D}/tasks.md"',
    `if true; then echo x > ${INDEX}; fi`,
    `echo "$(date | tee ${INDEX})"`,
    `bash -lc "cd _todo; sh -c 'echo x > tasks.md'"`,
    `bash <<'EOF'\necho x > ${INDEX}\nEOF`,
    "echo '- x' >> ~/.workbuddy/MEMORY.md",
    'echo \'- x\' >> "$HOME"/.workbuddy/MEMORY.md',
    "cd ~/.workbuddy && echo '- x' >> USER.md",
    "echo '- x' >> .workbuddy/memory/MEMORY.md",
  ];
  expect(await denied(commands)).toEqual(commands);
  expect(await denied(['echo x > tasks.md'], { workdir: '_todo' })).toHaveLength(1);
});

it('refuses a command on a task file only if it plainly changes the state', async () => {
  const { denied, root } = await guardedShell();
  const rewriting = (text) => `cat > ${TASK} <<'EOF'\n${text}EOF`;
  const changing = [
    `sed -i 's/review/todo/' ${TASK}`,
    `sed -i -e 's/One/Two/' -e 's/^status: .*/status: doing/' ${TASK}`,
    `echo gone > ${TASK}`,
    rewriting(read(root, TASK).replace('"review"', '"todo"')),
    `mv ${TASK} _todo/archived/a.md`,
    'echo x > _todo/tasks/new.md',
  ];
  const harmless = [
    `echo note >> ${TASK}`,
    `echo note | tee -a ${TASK}`,
    `sed -i 's/One/Two/' ${TASK}`,
    `sed -i 's/\\[ \\]/[x]/' ${TASK}`,
    `sed -i '20,$s/review/check/' ${TASK}`,
    rewriting(`${read(root, TASK)}More\n`),
    `mv ${TASK} _todo/tasks/a-2.md`,
    'ledgerbar add b B && echo note >> _todo/tasks/b.md',
  ];
  expect(await denied([...changing, ...harmless])).toEqual(changing);
});

it('reads no other language as bash', async () => {
  const agent = agentOf(await userWithLedger());
  const command = `$note = @'\nIt's > ${INDEX} that's derived\n'@`;
  expect(await agent.before('Bash', { command })).toContain('derived from the task files');
  for (const tool of ['PowerShell', 'pwsh', 'run_code']) expect(await agent.before(tool, { command })).toBe('');

  const onWindows = (host) => eventOf(host, 'win32', { command }).call.language;
  expect([onWindows(claude), onWindows(codex)]).toEqual(['bash', 'powershell']);
});

it('does not take a task file with capitals in its name for a new one', async () => {
  const user = await userWithLedger();
  const file_path = '_todo/tasks/JIRA-123.md';
  write(user.root, file_path, '---\ntitle: Login\nstatus: todo\n---\nOld\n');
  expect(await agentOf(user).before('Edit', { file_path, old_string: 'Old', new_string: 'New' })).toBe('');
});
