import { join } from 'node:path';
import { commitAll } from '../support/folders.js';
import { startServer } from './mcp-client.js';
import { BARE_NODE, interleave, printBesideNode, printHead, printRow, runOnce } from './measure.js';
import { makeLedger, makeTasks, newUser } from './workload.js';

const inputs = {
  add: (slug) => ({ slug, title: 'New task' }),
  status: (slug) => ({ slug, state: 'review' }),
  note: (slug) => ({ slug, note: 'Half way' }),
  complete: (slug) => ({ slug, evidence: 'Tests pass', signoff: 'Close it' }),
  snapshot: () => ({}),
  doctor: () => ({}),
};

const times = new Map();
printHead('MCP tools, round trip, ms', 'Tasks', 'node -e 0', ...Object.keys(inputs));
// In a git repository, moving a task to review and closing it also read its changes.
for (const [size, isInGit] of [[100], [1000], [10_000], [100, true], [10_000, true]]) {
  const env = newUser();
  const root = makeLedger(join(env.HOME, 'repo'), makeTasks(size));
  if (isInGit) commitAll(root);
  const label = `${size}${isInGit ? ' in git' : ''}`;
  const { call, close } = await startServer(root, env);
  const works = Object.entries(inputs).map(([name, inputFor]) => [
    name,
    (turn) => call(`todo_${name}`, inputFor(`new-${turn}`)),
  ]);
  times.set(label, await interleave({ node: () => runOnce(BARE_NODE, { env }), ...Object.fromEntries(works) }));
  printBesideNode(label, times.get(label));
  await close();
}
for (const place of ['', ' in git']) {
  const growthOf = (name) => `${(times.get(`10000${place}`)[name] / times.get(`100${place}`)[name]).toFixed(1)} times`;
  printRow(`10000 against 100${place}`, '', ...Object.keys(inputs).map(growthOf));
}
