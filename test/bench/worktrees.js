import { join } from 'node:path';
import { commitAll, git } from '../support/folders.js';
import { interleave, ledgerbar, printHead, printRow, round, runOnce } from './measure.js';
import { makeLedger, makeTasks, newUser } from './workload.js';

const commands = {
  list: () => ['list'],
  show: () => ['show', 'task-1'],
  add: (turn) => ['add', `new-${turn}`, 'New task'],
  status: (turn) => ['status', 'task-0', turn % 2 ? 'todo' : 'doing'],
  search: () => ['search', 'refund cache 7'],
  inbox: () => ['inbox'],
};

/** Where to run commands: in the last worktree, if there is one. */
function repository(size, worktrees) {
  const env = newUser();
  const root = makeLedger(join(env.HOME, 'repo'), makeTasks(size));
  commitAll(root);
  let cwd = root;
  for (let index = 0; index < worktrees; index++) {
    cwd = join(env.HOME, `worktree-${index}`);
    git(root, 'worktree', 'add', cwd);
  }
  return { cwd, env };
}

printHead('With no worktree and with 50, ms', 'Tasks', ...Object.keys(commands));
for (const size of [100, 1000]) {
  const none = repository(size, 0);
  const fifty = repository(size, 50);
  const cells = [];
  for (const argsFor of Object.values(commands)) {
    const runIn = (place) => (turn) => runOnce(ledgerbar(...argsFor(turn)), place);
    const times = await interleave({ none: runIn(none), fifty: runIn(fifty) }, 11);
    cells.push(`${round(times.none)}, ${round(times.fifty)} (${(times.fifty / times.none).toFixed(2)}×)`);
  }
  printRow(size, ...cells);
}
