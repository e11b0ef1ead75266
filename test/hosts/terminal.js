// Drives a host's real terminal interface, in a tmux server that belongs to one test.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { read, write } from '../support/folders';
import { opencodeInterface } from './opencode';

/** For `expect.poll`: a host starts slowly on a loaded machine. */
export const PATIENTLY = { timeout: 45_000, interval: 50 };

function processesIn(session) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=,args=', '-s', String(session)], { encoding: 'utf8' });
  return stdout.split('\n').filter((line) => line && !line.startsWith('Z'));
}

/** `prepare` answers the questions of a first start, and `ready` is on the screen once a prompt can be typed. */
const interfaces = {
  opencode: opencodeInterface,
  claude: {
    prepare({ folder, hostEnv }, cwd) {
      const answers = {
        hasCompletedOnboarding: true,
        theme: 'dark',
        customApiKeyResponses: { approved: [hostEnv.ANTHROPIC_API_KEY], rejected: [] },
        projects: { [cwd]: { hasTrustDialogAccepted: true } },
      };
      write(folder, '.claude.json', JSON.stringify(answers));
    },
    args: ['--permission-mode', 'acceptEdits'],
    ready: /^❯/m,
  },
  codex: {
    prepare({ folder }, cwd) {
      const table = `[projects.${JSON.stringify(cwd)}]`;
      if (read(folder, '.codex/config.toml').includes(table)) return;
      appendFileSync(join(folder, '.codex', 'config.toml'), `\n${table}\ntrust_level = "trusted"\n`);
    },
    args: ['-s', 'workspace-write', '-a', 'on-request'],
    ready: /^› [^]* · \//m,
  },
  gemini: { args: [], ready: /Type your message/, mayMissEnter: true },
  copilot: {
    prepare: ({ folder }, cwd) => write(folder, '.copilot/config.json', JSON.stringify({ trustedFolders: [cwd] })),
    args: ['--allow-tool=ledgerbar'],
    ready: /\/ commands/,
  },
};

/**
 * Starts the terminal interface of a `connectedHost`. `args` replace the usual ones, and `command` the whole command.
 * It is closed when the test ends.
 */
export async function openTerminal(host, { args, command } = {}) {
  const { prepare, ready, mayMissEnter, args: usualArgs } = interfaces[host.name];
  prepare?.(host, realpathSync(host.root));
  const socket = join(mkdtempSync(join(host.hostEnv.TMPDIR, 't')), 's');
  const options = { env: { ...host.hostEnv, LANG: 'C.UTF-8' }, encoding: 'utf8', timeout: 20_000 };
  const server = ['-u', '-f', '/dev/null', '-S', socket];
  const tmux = (...words) => execFileSync('tmux', [...server, ...words], options);

  const program = command ?? [host.name, ...(args ?? usualArgs)];
  const keepLastScreen = ['set-option', '-g', 'remain-on-exit', 'on', ';'];
  tmux(...keepLastScreen, 'new-session', '-d', '-x', '160', '-y', '50', '-c', host.root, 'env', ...program);
  const pid = Number(tmux('display-message', '-p', '#{pane_pid}'));

  /** As closing the window does. It waits until all that ran there has ended. */
  async function close() {
    spawnSync('tmux', [...server, 'kill-server'], options);
    await expect.poll(() => processesIn(pid), PATIENTLY).toEqual([]);
  }
  onTestFinished(close);

  const screen = () => tmux('capture-pane', '-p');
  const shows = (text) => expect.poll(screen, PATIENTLY).toMatch(text);
  /** Keys have tmux's names: `Enter`, `Escape`, `C-c`, `y`. */
  const press = (...keys) => void tmux('send-keys', ...keys);

  /** For a host that takes an Enter soon after a paste for a line break. */
  function enterUntilSent() {
    const isSent = host.model.turns.length > 0;
    if (!isSent) press('Enter');
    return isSent;
  }

  /** Types a prompt and sends it. The model answers with `steps`. */
  async function type(prompt, steps = []) {
    Object.assign(host.model, { steps, turns: [] });
    // Pasted, because a host takes an Enter that follows fast typing for a line break.
    tmux('set-buffer', '--', prompt, ';', 'paste-buffer', '-p');
    await shows(prompt);
    press('Enter');
    if (mayMissEnter) await expect.poll(enterUntilSent, { ...PATIENTLY, interval: 1000 }).toBe(true);
  }

  await shows(ready);
  return { pid, screen, shows, press, type, close };
}
