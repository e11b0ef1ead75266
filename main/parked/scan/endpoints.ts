import { INSTRUCTIONS } from './question';
import { refusal } from '../../text/refusal';

/** A reasoning model's thinking counts too. Some small models refuse a higher limit. */
const OUTPUT_TOKENS = 4096;

export interface Connection {
  baseURL: string;
  apiKey: string;
  timeout: number;
  fetch: typeof fetch;
}

/**
 * The SDKs take headers, keys, accounts and logging from the environment, and have no switch to stop it. The scan's
 * process inherits the agent's, where those are meant for another service.
 */
function forgetSdkEnvironment(): void {
  for (const name of Object.keys(process.env)) {
    if (/^(ANTHROPIC|OPENAI)_/i.test(name)) Reflect.deleteProperty(process.env, name);
  }
}

function textOf(content: string | { type: string; text?: string }[]): string {
  if (typeof content === 'string') return content;
  return content.map((block) => (block.type === 'text' ? (block.text ?? '') : '')).join('');
}

const cutOff = (stop: string) => refusal('parked.answer-cut-off', { stop, tokens: OUTPUT_TOKENS });

export async function askAnthropic(question: string, model: string, connection: Connection): Promise<string> {
  forgetSdkEnvironment();
  const { Anthropic } = await import('@anthropic-ai/sdk');
  const client = new Anthropic({
    ...connection,
    maxRetries: 1,
    // The SDK adds the version to the address itself.
    baseURL: connection.baseURL.replace(/\/v1\/*$/, ''),
    // The SDK sends the key as a bearer token, and many compatible servers read only this header.
    defaultHeaders: { 'x-api-key': connection.apiKey },
  });
  const reply = await client.messages.create({
    model: model || 'claude-haiku-4-5',
    max_tokens: OUTPUT_TOKENS,
    system: INSTRUCTIONS,
    messages: [{ role: 'user', content: question }],
  });
  if (reply.stop_reason === 'max_tokens') throw cutOff(reply.stop_reason);
  return textOf(reply.content);
}

export async function askOpenAi(question: string, model: string, connection: Connection): Promise<string> {
  if (!model) throw refusal('parked.no-model');
  forgetSdkEnvironment();
  const { OpenAI, BadRequestError, UnprocessableEntityError } = await import('openai');
  const client = new OpenAI({ ...connection, maxRetries: 1 });
  const ask = (limit: 'max_completion_tokens' | 'max_tokens') =>
    client.chat.completions.create({
      model,
      [limit]: OUTPUT_TOKENS,
      messages: [
        { role: 'system', content: INSTRUCTIONS },
        { role: 'user', content: question },
      ],
    });
  // OpenAI's newer models refuse the old name of the limit, and some compatible servers refuse the new one.
  const reply = await ask('max_completion_tokens').catch((error: unknown) => {
    if (error instanceof BadRequestError || error instanceof UnprocessableEntityError) return ask('max_tokens');
    throw error;
  });
  const [choice] = reply.choices;
  if (choice?.finish_reason === 'length') throw cutOff(choice.finish_reason);
  return textOf(choice?.message.content ?? '');
}
