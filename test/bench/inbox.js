import { join } from 'node:path';
import { BARE_NODE, interleave, ledgerbar, printBesideNode, printHead, runOnce } from './measure.js';
import { makeLedger, makeSources, makeTasks, newUser } from './workload.js';

const TASKS_EACH = 20;

printHead(`The inbox, with ${TASKS_EACH} tasks in each repository, ms`, 'Repositories × plans', 'node -e 0', 'inbox');
for (const [repositories, plans] of [
  [20, 0],
  [200, 0],
  [5, 40],
  [50, 40],
]) {
  const env = newUser();
  for (let index = 0; index < repositories; index++) {
    makeSources(makeLedger(join(env.HOME, 'code', `repo-${index}`), makeTasks(TASKS_EACH)), plans);
  }
  runOnce(ledgerbar('repos', 'scan', env.HOME), { env });
  const options = { cwd: env.HOME, env };
  const works = { node: () => runOnce(BARE_NODE, options), inbox: () => runOnce(ledgerbar('inbox'), options) };
  printBesideNode(`${repositories} × ${plans}`, await interleave(works, 5));
}
