// How long the owner's words take to be sent, to reach an agent at work, and to wake an idle one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commitAll } from '../support/folders.js';
import { BARE_NODE, interleave, ledgerbar, median, percentile, printBesideNode } from './measure.js';
import { printHead, printRow, round, runOnce } from './measure.js';
import { makeLedger, makeTasks, newUser, random } from './workload.js';

const WAKINGS = 7;
const WAKE_CODE = 2;
const WORDS = 'Use the other queue';
const READ = { tool_name: 'Read', tool_input: { file_path: 'a.ts' } };

/** A repository with several sessions at work, the first of which holds a task. */
function agentsAtWork(tasks, sessions) {
  const env = newUser();
  const cwd = makeLedger(join(env.HOME, 'repo'), makeTasks(tasks));
  commitAll(cwd);
  const inputOf = (name, more) => JSON.stringify({ hook_event_name: name, session_id: 'agent-0', cwd, ...more });
  const hook = (name, more) => String(runOnce(ledgerbar('hook', 'claude'), { cwd, env, input: inputOf(name, more) }));
  for (let index = 0; index < sessions; index++) {
    hook('UserPromptSubmit', { session_id: `agent-${index}`, prompt: 'Go on' });
  }
  runOnce(ledgerbar('claim', 'task-0'), { cwd, env: { ...env, CLAUDE_CODE_SESSION_ID: 'agent-0' } });
  const tell = () => runOnce(ledgerbar('tell', 'task-0', WORDS), { cwd, env });
  function receive(name, more) {
    if (!hook(name, more).includes(WORDS)) throw new Error('The message was not delivered.');
  }
  return { env, hook, tell, receive, inputOf };
}

/** From the end of `tell` until the waiter exits, which is what wakes the host. */
async function timeWaking({ env, hook, tell, receive, inputOf }) {
  hook('Stop', { last_assistant_message: 'Done.' });
  const [program, ...args] = ledgerbar('hook', 'wait-claude');
  const attended = { ...env, CLAUDE_CODE_SESSION_ATTENDED: '1', CLAUDE_PID: String(process.pid) };
  const waiter = spawn(program, args, { env: attended, timeout: 30_000 });
  const exited = once(waiter, 'exit');
  await new Promise((resolve) => waiter.stdin.end(inputOf('Stop'), resolve));
  // The waiter looks at intervals, so the message must come at any point in one.
  await sleep(200 + random(400));
  tell();
  const start = performance.now();
  const [code] = await exited;
  const time = performance.now() - start;
  if (code !== WAKE_CODE) throw new Error(`The waiter ended with ${code}.`);
  receive('UserPromptSubmit', { prompt: 'Go on' });
  return time;
}

const cases = [
  [100, 3],
  [1000, 30],
].map(([tasks, sessions]) => ({ size: `${tasks}, ${sessions}`, agents: agentsAtWork(tasks, sessions) }));

printHead('A message, ms', 'Tasks, sessions', 'node -e 0', 'tell', 'The hook that delivers it', 'A hook with none');
for (const { size, agents } of cases) {
  const works = {
    node: () => runOnce(BARE_NODE, { env: agents.env }),
    tell: agents.tell,
    deliver: () => agents.receive('PostToolUse', READ),
    none: () => agents.hook('PostToolUse', READ),
  };
  printBesideNode(size, await interleave(works, 9));
}

printHead('Message sent → idle Claude Code woken, ms', 'Tasks, sessions', 'Median', 'Longest');
for (const { size, agents } of cases) {
  const times = [];
  for (let turn = 0; turn < WAKINGS; turn++) times.push(await timeWaking(agents));
  printRow(size, round(median(times)), round(percentile(times, 1)));
}
