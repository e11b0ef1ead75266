import { spawn } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { userWithLedger } from '../support/user';
import { commitAll, write } from '../support/folders';
import { bin, node, start } from '../support/processes';
import { scriptedModel } from './models';
import { opencodeSetup } from './opencode';

const { HOSTS_FOLDER, HOSTS_NODE } = process.env;
const programs = join(HOSTS_FOLDER, 'node_modules', '.bin');

/** Does what approving them in `/hooks` does. */
async function trustCodexHooks(env, cwd) {
  const server = spawn(join(programs, 'codex'), ['app-server'], { env, cwd, stdio: ['pipe', 'pipe', 'ignore'] });
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({
    id: 1,
    method: 'initialize',
    params: { clientInfo: { name: 'test', version: '1' }, capabilities: { experimentalApi: true } },
  });
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 1) [{ method: 'initialized' }, { id: 2, method: 'hooks/list', params: { cwds: [cwd] } }].forEach(send);
    if (id !== 2) continue;
    const file = join(env.CODEX_HOME, 'config.toml');
    writeFileSync(file, readFileSync(file, 'utf8').replace(/\n\[hooks\.state\..*\n.*\n/g, ''));
    for (const { key, currentHash } of result.data[0].hooks) {
      appendFileSync(file, `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
    }
    server.stdin.end();
  }
}

const setups = {
  opencode: opencodeSetup,
  claude: (url) => ({
    prefix: 'mcp__plugin_ledgerbar_ledgerbar__',
    env: {
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    },
    args: (prompt, isResumed) => [
      '-p',
      prompt,
      '--permission-mode',
      'acceptEdits',
      '--allowedTools=Bash(sh finish.sh:*),Bash(sh test.sh:*)',
      ...(isResumed ? ['--continue'] : []),
    ],
  }),
  codex(url, home) {
    const features =
      'apps = false, plugins = false, remote_plugin = false, daemon_auto_start = false, daemon_updates = false';
    const provider = `name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY", wire_api = "responses"`;
    const config = [
      'check_for_update_on_startup = false',
      'model_provider = "mock"',
      'analytics.enabled = false',
      'feedback.enabled = false',
      `features = { ${features} }`,
      `model_providers.mock = { ${provider} }`,
    ];
    write(home, '.codex/config.toml', `${config.join('\n')}\n`);
    return {
      prefix: 'mcp__ledgerbar__',
      env: { CODEX_HOME: join(home, '.codex'), MOCK_KEY: 'dummy' },
      args: (prompt, isResumed) => [
        'exec',
        '-s',
        'workspace-write',
        ...(isResumed ? ['resume', '--last'] : []),
        prompt,
      ],
      connected: trustCodexHooks,
    };
  },
  dsh: (url) => ({
    prefix: 'ledgerbar_',
    env: { DSH_TELEMETRY_DISABLED: '1', DEEPSEEK_API_KEY: 'dummy', DEEPSEEK_BASE_URL: url },
    args: (prompt) => ['--profile', 'headless', prompt],
  }),
  gemini(url, home) {
    const settings = {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
    };
    write(home, '.gemini/settings.json', JSON.stringify(settings));
    return {
      prefix: 'mcp_ledgerbar_',
      env: {
        GEMINI_MODEL: 'gemini-2.5-pro',
        GEMINI_API_KEY: 'dummy',
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
      },
      args: (prompt, isResumed) => [
        '-p',
        prompt,
        '--approval-mode=auto_edit',
        '--allowed-tools=run_shell_command',
        ...(isResumed ? ['--resume=latest'] : []),
      ],
    };
  },
  copilot: (url) => ({
    prefix: 'ledgerbar-',
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: 'scripted',
      COPILOT_AUTO_UPDATE: 'false',
    },
    args: (prompt, isResumed) => ['-p', prompt, '--allow-all-tools', ...(isResumed ? ['--continue'] : [])],
  }),
};

/** A real host, connected by the real command, with a scripted model and an empty environment and home. */
export async function connectedHost(host, ...flags) {
  const [user, model] = [await userWithLedger(), await scriptedModel(host)];
  const { prefix, args, connected, ...setup } = setups[host](model.url, user.folder);
  const PATH = [programs, dirname(HOSTS_NODE), '/usr/bin', '/bin'].join(delimiter);
  const env = { HOME: user.folder, TMPDIR: join(user.folder, 'tmp'), PATH, ...setup.env };
  mkdirSync(env.TMPDIR);
  commitAll(user.root);
  const connecting = await node([bin(), 'connect', host, '--yes', ...flags], { env: { ...env, ...user.env } });
  if (connecting.code !== 0) throw new Error(connecting.stderr);
  const approveHooks = () => connected?.(env, user.root);
  await approveHooks();

  /** One run of the host. Resolves to its requests to the model, and what it printed. */
  async function say(prompt, steps = [], isResumed = false) {
    Object.assign(model, { steps, turns: [] });
    const variables = Object.entries(env).map((pair) => pair.join('='));
    const { code, stdout, stderr } = await start('env', ['-i', ...variables, host, ...args(prompt, isResumed)], {
      cwd: user.root,
    }).done;
    if (code !== 0) throw new Error(`${host} exited with ${code}: ${stdout}${stderr}`);
    return { turns: model.turns, stdout };
  }
  return {
    ...user,
    name: host,
    hostEnv: env,
    say,
    model,
    approveHooks,
    ours: (name, input) => ({ tool: prefix + name, input }),
  };
}
