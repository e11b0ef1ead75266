import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { git, projectRoot, write } from '../support/folders.js';
import {
  BARE_NODE,
  besideNode,
  interleave,
  ledgerbar,
  printBesideNode,
  printHead,
  printRow,
  round,
  runOnce,
} from './measure.js';
import { makeLedger, makeMemory, makeParked, makeTasks, newUser, words } from './workload.js';

const peers = join(projectRoot, 'node_modules', '.cache', 'peers');
const backlog = join(peers, 'node_modules', '.bin', 'backlog');
if (!existsSync(backlog)) runOnce(['npm', 'install', '--prefix', peers, 'backlog.md@1.52.0']);
if (spawnSync('task', ['--version']).error) {
  runOnce([...(process.getuid() ? ['sudo'] : []), 'apt-get', 'install', '-y', 'taskwarrior']);
}

// Each sets up the same tasks in its own way, and gives the four commands.
const programs = {
  Ledgerbar(cwd, _env, tasks) {
    makeLedger(cwd, tasks);
    return (turn) =>
      [
        ['list'],
        ['add', `new-${turn}`, 'New task'],
        ['status', 'task-0', turn % 2 ? 'todo' : 'doing'],
        ['search', 'refund cache 7'],
      ].map((args) => ledgerbar(...args));
  },
  'Backlog.md'(cwd, env, tasks) {
    git(cwd, 'init');
    runOnce([backlog, 'init', 'bench', '--defaults', '--integration-mode', 'none'], { cwd, env });
    tasks.forEach(({ title }, index) => {
      const keys = `id: TASK-${index + 1}\ntitle: ${title}\nstatus: To Do\nassignee: []\ncreated_date: '2026-01-01'\nlabels: []\ndependencies: []`;
      write(
        cwd,
        `backlog/tasks/task-${index + 1} - Task.md`,
        `---\n${keys}\n---\n\n## Description\n\n${words(20, 60)}\n`,
      );
    });
    return (turn) =>
      [
        ['task', 'list', '--plain'],
        ['task', 'create', 'New task'],
        ['task', 'edit', '1', '-s', turn % 2 ? 'To Do' : 'In Progress'],
        ['search', 'refund cache 7', '--plain'],
      ].map((args) => [backlog, ...args]);
  },
  Taskwarrior(cwd, env, tasks) {
    write(env.HOME, '.taskrc', `data.location=${cwd}\n`);
    runOnce(['task', 'import'], { env, input: JSON.stringify(tasks.map(({ title }) => ({ description: title }))) });
    return (turn) =>
      [['list'], ['add', 'New task'], ['1', 'modify', `priority:${turn % 2 ? 'H' : 'L'}`], ['/refund/', 'list']].map(
        (args) => ['task', ...args],
      );
  },
};

printHead('Command line, ms', 'Tasks', 'Program', 'node -e 0', 'list', 'add', 'status', 'search');
for (const size of [100, 1000, 10_000]) {
  const tasks = makeTasks(size);
  for (const [name, setUp] of Object.entries(programs).filter(([each]) => size < 10_000 || each !== 'Backlog.md')) {
    const env = newUser();
    const cwd = join(env.HOME, 'repo');
    mkdirSync(cwd);
    const commands = setUp(cwd, env, tasks);
    const works = [() => BARE_NODE, ...[0, 1, 2, 3].map((index) => (turn) => commands(turn)[index])];
    const times = await interleave(
      { ...works.map((commandFor) => (turn) => runOnce(commandFor(turn), { cwd, env })) },
      name === 'Ledgerbar' ? 11 : 3,
    );
    const [node, ...rest] = Object.values(times);
    printRow(size, name, round(node), ...rest.map((time) => besideNode(time, node)));
  }
}

const others = {
  'todo-context': () => [process.execPath, join(projectRoot, 'dist/cli/todo-context.cjs')],
  'parked list': () => ledgerbar('parked'),
  'parked add': (turn) => ledgerbar('parked', 'add', `Later ${turn}`),
  'memory append': (turn) => ledgerbar('memory', 'append', 'project-memory', `Fact ${turn}`),
  'memory search': () => ledgerbar('memory', 'search', 'refund'),
  'search, no hit': () => ledgerbar('search', 'nowhere', '--all'),
  'repos scan': () => ledgerbar('repos', 'scan', '.'),
};
printHead('Other commands, ms', 'Tasks, items, entries and folders', 'node -e 0', ...Object.keys(others));
for (const size of [100, 1000, 10_000]) {
  const env = newUser();
  const cwd = makeLedger(join(env.HOME, 'repo'), makeTasks(size));
  makeParked(env, cwd, size);
  makeMemory(cwd, size);
  for (let index = 0; index < size; index++) {
    mkdirSync(join(cwd, 'src', String(index % 50), String(index)), { recursive: true });
  }
  const works = Object.entries({ node: () => BARE_NODE, ...others }).map(([name, commandFor]) => [
    name,
    (turn) => runOnce(commandFor(turn), { cwd, env }),
  ]);
  printBesideNode(size, await interleave(Object.fromEntries(works), 7));
}
