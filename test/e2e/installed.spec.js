import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectRoot, read } from '../support/folders';
import { node, start } from '../support/processes';
import { expect, test } from './support/app';
import { panelWindow, tool, trayProperty } from './support/desktop';
import { isSandboxed, processesOf, renderersOf } from './support/linux-processes';

test.skip(process.platform !== 'linux', 'It drives the Linux desktop from outside.');
// In two workers, each would build the package in the same folder at once.
test.describe.configure({ mode: 'default' });

// `npm run test:package` names its installs. Otherwise the unpacked build is made and tried here.
const given = process.env.INSTALLED_COMMANDS;
const commands = given
  ? JSON.parse(given)
  : { unpacked: join(projectRoot, 'release/linux-unpacked/resources/bin/ledgerbar') };

test.beforeAll(async () => {
  test.setTimeout(300_000);
  if (given) return;
  expect(await node(['scripts/dist.js', '--built', 'dir'], { cwd: projectRoot })).toMatchObject({ code: 0 });
});

/** A package looks for Node beyond the PATH too, so having none is played by one that fails. */
function pathWith(nodeProgram, folder) {
  mkdirSync(folder);
  symlinkSync(nodeProgram, join(folder, 'node'));
  for (const name of ['dirname', 'readlink', 'git']) symlinkSync(tool('which', name), join(folder, name));
  return folder;
}

const installs = Object.entries(commands).flatMap(([name, command]) => {
  const hasOwnRuntime = name === 'unpacked' || name === 'deb';
  return (hasOwnRuntime ? [false, true] : [true]).map((hasNode) => ({ name, command, hasOwnRuntime, hasNode }));
});

for (const { name, command, hasOwnRuntime, hasNode } of installs) {
  const title = `the ${name} install, ${hasNode ? 'with' : 'without'} Node,`;
  test(`${title} runs the command line, a hook, the MCP server and the panel`, async ({ owner }) => {
    const cwd = join(owner.folder, 'my repo 仓库');
    mkdirSync(cwd);
    const nodeProgram = hasNode ? process.execPath : tool('which', 'false');
    const env = { ...owner.env, ...(hasOwnRuntime && { PATH: pathWith(nodeProgram, join(owner.folder, 'path')) }) };
    async function run(program, args, input) {
      const { code, stdout, stderr } = await start(program, args, { cwd, env, input }).done;
      expect([code, stderr]).toEqual([0, '']);
      return stdout;
    }

    const beside = dirname(realpathSync(command));
    expect(read(beside, '../THIRD-PARTY-NOTICES.txt')).toMatch(/^markdown-it \d/m);
    if (hasOwnRuntime) expect(read(beside, '../../LICENSE.electron.txt')).toContain('Electron contributors');

    await run(command, ['init']);
    await run(command, ['install-command']);
    const installed = join(owner.folder, '.local/bin/ledgerbar');
    await run(installed, ['add', 'ship', 'Ship it']);
    expect(await run(join(owner.folder, '.local/bin/todo-context'), ['tasks'])).toContain('Ship it');
    await run(command, ['connect', 'claude', '--yes']);
    const plugin = (file) => JSON.parse(read(owner.home, `plugins/claude/ledgerbar/${file}`));
    const [hook] = plugin('hooks/hooks.json').hooks.SessionStart[0].hooks;
    expect(
      await run(hook.command, hook.args, JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'one', cwd })),
    ).toContain('Tasks: 1');

    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ ...plugin('.mcp.json').mcpServers.ledgerbar, cwd, env }));
    expect(realpathSync(`/proc/${client.transport.pid}/exe`) === process.execPath).toBe(hasNode);
    await client.callTool({ name: 'todo_status', arguments: { slug: 'ship', state: 'review' } });
    await client.close();

    await run(installed, ['open', '.']);
    try {
      await expect.poll(() => trayProperty('ToolTip')).toContain('1 to review');
      await expect.poll(panelWindow).toBeDefined();
      // Chromium cannot use its sandbox as root.
      expect(renderersOf(owner.home).map(isSandboxed)).toEqual([process.getuid() !== 0]);
      await expect(() => {
        tool('xdotool', 'key', '--delay', 250, '1', 'Down', 'a');
        expect(existsSync(join(cwd, '_todo/archived/ship.md'))).toBe(true);
      }).toPass({ timeout: 20_000 });
    } finally {
      await run(command, ['quit']);
    }
    await expect.poll(() => processesOf(owner.home)).toEqual([]);
  });
}
