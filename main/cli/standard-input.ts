import { withoutBullets } from '../text/bullets';
import { limits } from '../fs/limits';
import { decode } from '../fs/read';
import { refusal } from '../text/refusal';
import { normalise } from '../text/text';
import type { Input } from './command';

/** No text within the limit takes more bytes than this. */
const MOST_BYTES = 4 * limits.textCharacters;

async function readStandardInput(): Promise<string> {
  if (process.stdin.isTTY) process.stderr.write('Type the text, then Ctrl+D (on Windows, Ctrl+Z and Enter).\n');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MOST_BYTES) {
      throw refusal('cli.input-too-long', { limit: limits.textCharacters });
    }
    chunks.push(chunk);
  }
  const text = normalise(decode(Buffer.concat(chunks), 'Standard input'));
  // An empty value would erase the field, only because the command before the pipe failed.
  if (text === '') throw refusal('cli.input-empty');
  return text;
}

function itemsOf(text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  return withoutBullets(lines.filter((line) => line !== ''));
}

/** Puts standard input in place of the value that is a lone dash. In a list, each of its lines is an item. */
export async function withStandardInput(input: Input): Promise<Input> {
  const keys = Object.entries(input).flatMap(([key, value]) => [value].flat().flatMap((v) => (v === '-' ? key : [])));
  const [key = '', another] = keys;
  if (another !== undefined) throw refusal('cli.input-twice', { keys });
  const text = await readStandardInput();
  const value = input[key];
  if (!Array.isArray(value)) return { ...input, [key]: text };
  return { ...input, [key]: value.flatMap((item: string) => (item === '-' ? itemsOf(text) : item)) };
}
