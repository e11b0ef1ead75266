import { resolve } from 'node:path';
import * as z from 'zod/mini';

export const requestSchema = z.object({
  action: z.enum(['open', 'toggle', 'quit', 'hidden']),
  paths: z.array(z.string()),
});

/** What a launch asks of the app, whether or not it is the first. */
export type Request = z.infer<typeof requestSchema>;

/** Chromium's own switches are mixed in, and an unpackaged app is also given its own folder. */
export function parseRequest(argv: string[], cwd: string, isPackaged: boolean): Request {
  const words = argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const action = (['quit', 'toggle', 'hidden'] as const).find((name) => argv.includes(`--${name}`)) ?? 'open';
  return { action, paths: words.slice(isPackaged ? 0 : 1).map((path) => resolve(cwd, path)) };
}
