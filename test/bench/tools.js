import { join } from 'node:path';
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
for (const size of [100, 1000, 10_000]) {
  const env = newUser();
  const { call, close } = await startServer(makeLedger(join(env.HOME, 'repo'), makeTasks(size)), env);
  const works = Object.entries(inputs).map(([name, inputFor]) => [
    name,
    (turn) => call(`todo_${name}`, inputFor(`new-${turn}`)),
  ]);
  times.set(size, await interleave({ node: () => runOnce(BARE_NODE, { env }), ...Object.fromEntries(works) }));
  printBesideNode(size, times.get(size));
  await close();
}
const growthOf = (name) => `${(times.get(10_000)[name] / times.get(100)[name]).toFixed(1)} times`;
printRow('10,000 against 100', '', ...Object.keys(inputs).map(growthOf));
