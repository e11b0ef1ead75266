import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, projectRoot } from '../support/folders.js';
import { BARE_NODE, interleave, ledgerbar, printBesideNode, printHead, runOnce } from './measure.js';
import { makeLedger, makeMemory, makeTasks, newUser } from './workload.js';

const edit = { tool_name: 'Edit', tool_input: { file_path: 'src/a.ts', old_string: 'a', new_string: 'b' } };
const events = {
  SessionStart: { source: 'startup' },
  UserPromptSubmit: { prompt: 'Go on' },
  PreToolUse: edit,
  PostToolUse: edit,
  Stop: { last_assistant_message: 'Done.' },
};

runOnce([process.execPath, 'scripts/dist.js', 'dir']);
const packaged = join(projectRoot, 'release', 'linux-unpacked');

printHead('Hooks through the launcher, ms', 'Tasks', 'node -e 0', ...Object.keys(events), 'Stop that logs a busy turn');
const setUps = [
  { size: 100 },
  { size: 1000 },
  { size: 10_000 },
  { size: 1000, install: 'packaged' },
  { size: 10_000, install: 'packaged' },
  { size: 1000, install: 'packaged, without Node' },
];
for (const { size, install } of setUps) {
  const env = newUser();
  const cwd = makeLedger(join(env.HOME, 'repo'), makeTasks(size));
  makeMemory(cwd, 20);
  commitAll(cwd);
  runOnce([...(install ? [join(packaged, 'resources/bin/ledgerbar')] : ledgerbar()), 'install-command'], { env });
  if (install?.endsWith('without Node')) rmSync(join(env.LEDGERBAR_HOME, 'checked-node'));
  runOnce(ledgerbar('note', 'Started'), { cwd, env });
  const hook =
    (name, session_id = 'one') =>
    () =>
      runOnce([join(env.LEDGERBAR_HOME, 'bin', 'ledgerbar'), 'hook', 'claude'], {
        cwd,
        env,
        input: JSON.stringify({ hook_event_name: name, session_id, cwd, ...events[name] }),
      });

  const { setUp, ...times } = await interleave(
    {
      node: () => runOnce(BARE_NODE, { env }),
      ...Object.fromEntries(Object.keys(events).map((name) => [name, hook(name)])),
      setUp: () =>
        ['UserPromptSubmit', 'PostToolUse', 'PostToolUse', 'PostToolUse'].forEach((name) => hook(name, 'busy')()),
      busyStop: hook('Stop', 'busy'),
    },
    size < 10_000 ? 11 : 5,
  );
  printBesideNode(install ? `${size}, ${install}` : size, times);
}
