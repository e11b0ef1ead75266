// The app's processor time while agents work and its panel is hidden.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commitAll, projectRoot, write } from '../support/folders.js';
import { launch, makeWorkspace } from './desktop.js';
import { startServer } from './mcp-client.js';
import { printHead, printRow, round } from './measure.js';

const AGENTS = 8;
const CALL_EVERY_MS = 200;
/** Until the work of starting, and of collecting its garbage, is over. */
const WARM_UP_MS = 30_000;
const BUSY_MS = 15_000;

/** Every other agent holds a task, and the rest edit without one. Their hooks are answered as Claude Code's are. */
async function startAgent(cwd, env, index) {
  const server = await startServer(cwd, env, '--hooked');
  const hook = (hook_event_name, fields) =>
    server.call('hook', { host: 'claude', hook_event_name, session_id: `agent-${index}`, cwd, ...fields });
  let calls = 0;

  async function useTool(tool_name, input, act) {
    const fields = { tool_name, tool_use_id: `call-${index}-${calls++}`, tool_input: JSON.stringify(input) };
    await hook('PreToolUse', fields);
    await act?.(fields.tool_use_id);
    await hook('PostToolUse', fields);
  }

  /** One step in four writes a file, and the others read it. */
  function step() {
    const path = `src/agent-${index}.ts`;
    const file_path = join(cwd, path);
    const content = `// ${calls}\n`;
    return calls % 4 === 1
      ? useTool('Write', { file_path, content }, () => write(cwd, path, content))
      : useTool('Read', { file_path });
  }

  /** Gives the number of steps that it took. */
  async function workFor(duration) {
    await sleep((index * CALL_EVERY_MS) / AGENTS);
    const start = performance.now();
    let steps = 0;
    while (performance.now() - start < duration) {
      await step();
      steps++;
      await sleep(Math.max(0, start + steps * CALL_EVERY_MS - performance.now()));
    }
    return steps;
  }

  await hook('UserPromptSubmit', { prompt: 'Go on' });
  const task = { slug: `work-${index}`, title: `Work of agent ${index}`, status: 'doing' };
  const add = (id) => server.call('todo_add', task, { 'claudecode/toolUseId': id });
  if (index % 2 === 0) await useTool('mcp__ledgerbar__todo_add', task, add);
  return { workFor, close: server.close };
}

async function measure(repositories, tasks) {
  const { env, roots } = makeWorkspace(repositories, tasks);
  for (const root of roots.slice(0, AGENTS)) commitAll(root);
  const app = launch([projectRoot, '--hidden'], env);
  const agents = [];
  for (let index = 0; index < AGENTS; index++) agents.push(await startAgent(roots[index % repositories], env, index));
  const allWorkFor = (duration) => Promise.all(agents.map((agent) => agent.workFor(duration)));

  await allWorkFor(WARM_UP_MS);
  const before = app.usage();
  const start = performance.now();
  const steps = await allWorkFor(BUSY_MS);
  const elapsed = performance.now() - start;
  const cpuMs = app.usage().cpuMs - before.cpuMs;
  await Promise.all([app.stop(), ...agents.map((agent) => agent.close())]);
  const calls = steps.reduce((sum, each) => sum + each);
  return [`${repositories} × ${tasks}`, round((calls * 1000) / elapsed), round((cpuMs * 100) / elapsed)];
}

const rows = await Promise.all([measure(5, 20), measure(50, 200)]);
printHead(
  `${AGENTS} agents, each at five tool calls a second, with the panel hidden`,
  'Repositories × tasks',
  'Tool calls a second',
  'The app, % of a core',
);
for (const row of rows) printRow(...row);
