import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import * as z from 'zod/mini';
import { findProgram } from '../../files/find-program';
import { errorMessage } from '../../files/refusal';
import { userHome } from '../../settings/home';
import type { Settings } from '../../settings/settings';
import { endpointOf, readKey } from './keychain';
import { answerSchema, INSTRUCTIONS } from './question';

const OUTPUT_TOKENS = 1200;

function askClaudeCode(question: string, model: string, env: NodeJS.ProcessEnv, timeout: number): Promise<string> {
  const program = findProgram('claude', [env.PATH, join(userHome(env), '.local', 'bin')].join(delimiter));
  if (!program) throw new Error('The claude command was not found.');
  const { $schema, ...schema } = z.toJSONSchema(answerSchema);
  // Safe mode loads no hook, plugin or project file, so the scan cannot start another.
  const args = ['-p', '--safe-mode', '--model', model, '--effort', 'low', '--tools', '', '--no-session-persistence'];
  args.push('--system-prompt', INSTRUCTIONS, '--output-format', 'json', '--json-schema', JSON.stringify(schema));
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { cwd: tmpdir(), env, timeout, windowsHide: true }, (error, output) => {
      try {
        const reply = JSON.parse(output) as { is_error?: boolean; result?: string; structured_output?: unknown };
        if (reply.is_error) reject(new Error(`claude: ${reply.result ?? 'it failed'}`));
        else resolve(JSON.stringify(reply.structured_output ?? ''));
      } catch {
        reject(new Error(error?.killed ? 'claude timed out.' : 'claude gave no answer.'));
      }
    });
    child.stdin?.on('error', () => undefined).end(question);
  });
}

async function askEndpoint(
  question: string,
  { scanProvider, scanModel }: Settings,
  options: { baseURL: string; apiKey: string; timeout: number },
) {
  const user = { role: 'user' as const, content: question };
  // A redirect would carry the key to another address.
  const shared = { ...options, maxRetries: 1, fetchOptions: { redirect: 'error' as const } };
  if (scanProvider === 'anthropic') {
    const client = new (await import('@anthropic-ai/sdk')).Anthropic({ ...shared, authToken: null });
    const request = {
      model: scanModel || 'claude-haiku-4-5',
      max_tokens: OUTPUT_TOKENS,
      system: INSTRUCTIONS,
      messages: [user],
    };
    return (await client.messages.create(request)).content
      .map((block) => (block.type === 'text' ? block.text : ''))
      .join('');
  }
  if (!scanModel) throw new Error('Name a model in the settings.');
  const client = new (await import('openai')).OpenAI({ ...shared, organization: null, project: null });
  const request = {
    model: scanModel,
    max_completion_tokens: OUTPUT_TOKENS,
    messages: [{ role: 'system' as const, content: INSTRUCTIONS }, user],
  };
  return (await client.chat.completions.create(request)).choices[0]?.message.content ?? '';
}

/** The model's answer as text. No error that it throws holds the key. */
export async function askModel(
  question: string,
  settings: Settings,
  env: NodeJS.ProcessEnv,
  timeout: number,
): Promise<string> {
  if (settings.scanProvider === 'claude') return askClaudeCode(question, settings.scanModel || 'haiku', env, timeout);
  const baseURL = endpointOf(settings);
  // A model on this machine often needs no key, and so no keychain.
  const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(new URL(baseURL).hostname);
  const key = await (isLocal ? readKey(baseURL).catch(() => null) : readKey(baseURL));
  if (!key && !isLocal)
    throw new Error(`The keychain has no key for ${baseURL}. Store one with "ledgerbar parked key".`);
  const result = await askEndpoint(question, settings, { baseURL, apiKey: key ?? 'none', timeout }).catch(
    (error: unknown) => ({ error }),
  );
  if (typeof result === 'string') return result;
  throw new Error(key ? errorMessage(result.error).replaceAll(key, '[key]') : errorMessage(result.error));
}
