import { join } from 'node:path';
import { git, write } from '../support/folders.js';
import { interleave, ledgerbar, printHead, printRow, round, runOnce } from './measure.js';
import { makeLedger, makeTasks, newUser } from './workload.js';

const CHANGED_FILES = 20;
const pathOf = (index) => `src/part-${Math.floor(index / 50)}/file-${index}.ts`;

printHead(`Submitting ${CHANGED_FILES} changed files, ms`, 'Files', '`git status`', '`submit`', 'Of that, the round');
for (const size of [1000, 100_000]) {
  const env = newUser();
  const root = makeLedger(join(env.HOME, 'repo'), makeTasks(20));
  const place = { cwd: root, env };
  for (let index = 0; index < size; index++) write(root, pathOf(index), `export const value = ${index};\n`);
  git(root, 'init');
  git(root, 'config', 'gc.auto', '0');
  git(root, 'add', '-A');
  git(root, 'commit', '--quiet', '-m', 'First');
  runOnce(ledgerbar('claim', 'measured', '--title', 'Measured'), place);

  const times = await interleave({
    edit(turn) {
      for (let index = 0; index < CHANGED_FILES; index++) write(root, pathOf(index * 50), `// ${turn}\n`.repeat(50));
    },
    status: () => runOnce(['git', 'status'], place),
    submit: (turn) => runOnce(ledgerbar('submit', 'measured', `Turn ${turn}`), place),
    // The same write to the ledger, with no round.
    resume: () => runOnce(ledgerbar('status', 'measured', 'doing'), place),
  });
  const besideStatus = (time) => `${round(time)} (${(time / times.status).toFixed(2)}×)`;
  printRow(size, round(times.status), besideStatus(times.submit), besideStatus(times.submit - times.resume));
}

// The panel's part needs no repository of this size, and is kept apart.
await import('./review-panel.js');
