import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import * as z from 'zod/mini';
import { findCommand, isBatchFile } from '../../fs/find-command';
import { errorMessage, isRefusal, refusal } from '../../text/refusal';
import { userHome } from '../../settings/home';
import type { Settings } from '../../settings/schema';
import { askAnthropic, askOpenAi } from './endpoints';
import { endpointOf, readKey } from './keychain';
import { extraCertificatesPath, networkFetch } from './network';
import { answerSchema, INSTRUCTIONS } from './question';
import { shorten } from '../../text/text';
import { message } from '../../text/message';

/** Of another program's error, which may be a whole web page. */
const DETAIL_CHARACTERS = 300;

function askClaudeCode(question: string, model: string, env: NodeJS.ProcessEnv, timeout: number): Promise<string> {
  const claude = findCommand('claude', [env.PATH, join(userHome(env), '.local', 'bin')].join(delimiter));
  // No batch file can pass on the instructions, which have line breaks.
  if (!claude || isBatchFile(claude.program)) throw refusal('parked.no-claude');
  const { $schema, ...schema } = z.toJSONSchema(answerSchema);
  // Safe mode loads no hook, plugin or project file, so the scan cannot start another.
  const args = ['-p', '--safe-mode', '--model', model, '--effort', 'low', '--tools', '', '--no-session-persistence'];
  args.push('--system-prompt', INSTRUCTIONS, '--output-format', 'json', '--json-schema', JSON.stringify(schema));
  const childEnv = { ...env, NODE_EXTRA_CA_CERTS: extraCertificatesPath(env) };
  return new Promise((resolve, reject) => {
    const child = execFile(
      claude.program,
      [...claude.args, ...args],
      { cwd: tmpdir(), env: childEnv, timeout, windowsHide: true },
      (error, output) => {
        try {
          const reply = JSON.parse(output) as { is_error?: boolean; result?: string; structured_output?: unknown };
          if (reply.is_error) {
            reject(
              refusal('parked.claude-failed', {
                detail: reply.result ? shorten(reply.result, DETAIL_CHARACTERS) : message('parked.no-detail'),
              }),
            );
          } else resolve(JSON.stringify(reply.structured_output ?? ''));
        } catch {
          reject(refusal(error?.killed ? 'parked.claude-timed-out' : 'parked.claude-silent'));
        }
      },
    );
    child.stdin?.on('error', () => undefined).end(question);
  });
}

/** The SDKs say only "Connection error", and keep what went wrong, such as a certificate, in its causes. */
function withCause(error: unknown): string {
  let cause = error;
  while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
  return cause === error ? errorMessage(error) : `${errorMessage(error)} (${errorMessage(cause)})`;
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
  if (!key && !isLocal) throw refusal('parked.no-key', { url: baseURL });
  const ask = settings.scanProvider === 'anthropic' ? askAnthropic : askOpenAi;
  const fetch = await networkFetch(env, isLocal ? 'direct' : 'proxy-if-set');
  try {
    return await ask(question, settings.scanModel, { baseURL, apiKey: key ?? 'none', timeout, fetch });
  } catch (error) {
    if (isRefusal(error)) throw error;
    const detail = key ? withCause(error).replaceAll(key, '[key]') : withCause(error);
    throw refusal('parked.request-failed', { detail: shorten(detail, DETAIL_CHARACTERS) });
  }
}
