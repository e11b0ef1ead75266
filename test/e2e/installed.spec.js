import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot, read } from '../support/folders';
import { node, start } from '../support/processes';
import { expect, test } from './support/app';
import { panelWindow, tool, trayProperty } from './support/desktop';

test.skip(process.platform !== 'linux', 'It drives the Linux desktop from outside.');

// `npm run test:package` names its three installs. Otherwise the unpacked build is made and tried here.
const given = process.env.INSTALLED_COMMANDS;
const commands = given
  ? JSON.parse(given)
  : { unpacked: join(projectRoot, 'release/linux-unpacked/resources/bin/ledgerbar') };

test.beforeAll(async () => {
  test.setTimeout(300_000);
  if (!given)
    expect(await node(['scripts/dist.js', '--built', 'dir'], { cwd: projectRoot })).toMatchObject({ code: 0 });
});

/** Those whose arguments or environment name a folder. */
function processesOf(folder) {
  const mentions = (pid, file) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8').includes(folder);
    } catch {
      return false;
    }
  };
  return readdirSync('/proc').filter(
    (pid) => /^\d+$/.test(pid) && (mentions(pid, 'cmdline') || mentions(pid, 'environ')),
  );
}

function pathWithoutNode(folder) {
  mkdirSync(folder);
  for (const name of ['dirname', 'readlink', 'git']) symlinkSync(tool('which', name), join(folder, name));
  return folder;
}

for (const [name, command] of Object.entries(commands)) {
  test(`the ${name} install runs the command line, a hook, the MCP server and the panel`, async ({ owner }) => {
    const cwd = join(owner.folder, 'my repo 仓库');
    mkdirSync(cwd);
    const env = { ...owner.env, ...(name === 'unpacked' && { PATH: pathWithoutNode(join(owner.folder, 'path')) }) };
    async function run(program, args, input) {
      const { code, stdout, stderr } = await start(program, args, { cwd, env, input }).done;
      expect([code, stderr]).toEqual([0, '']);
      return stdout;
    }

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
    await client.callTool({ name: 'todo_status', arguments: { slug: 'ship', state: 'review' } });
    await client.close();

    await run(installed, ['open', '.']);
    try {
      await expect.poll(() => trayProperty('ToolTip')).toContain('1 to review');
      await expect.poll(panelWindow).toBeDefined();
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
