import { write } from '../support/folders';

/** How OpenCode is run offline. Its settings have a comment, as a user's may. */
export function opencodeSetup(url, home) {
  const mock = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
    models: { scripted: { name: 'Scripted' } },
  };
  const permission = { bash: { '*': 'allow', 'touch *': 'ask' } };
  const settings = { model: 'mock/scripted', provider: { mock }, permission, share: 'disabled' };
  write(home, '.config/opencode/opencode.jsonc', `// Mine\n${JSON.stringify(settings)}`);
  const off = ['MODELS_FETCH', 'AUTOUPDATE', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS'];
  return {
    prefix: 'ledgerbar_',
    env: { ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])), npm_config_offline: 'true' },
    args: (prompt, isResumed) => ['run', ...(isResumed ? ['--continue'] : []), prompt],
  };
}

export const opencodeInterface = { prepare() {}, args: [], ready: /Scripted/ };
