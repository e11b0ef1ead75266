import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { decode } from '../fs/read';
import { briefOperations } from '../operations/briefs/contract';
import { call } from '../operations/call';
import type { Context } from '../operations/define';
import { taskOperations } from '../operations/tasks/contract';
import type { Input } from './command';

/** A dash for the slug or the title stands for a whole brief, and a title of several lines is one. */
export function findBrief(input: Input): Input {
  const { slug, title, ...rest } = input;
  if (slug === '-') return { ...rest, title, brief: slug };
  const isBrief = typeof title === 'string' && (title === '-' || /[\r\n]/.test(title.trim()));
  return isBrief ? { ...rest, slug, brief: title } : input;
}

export function add(input: Input, context: Context) {
  return 'brief' in input
    ? call(briefOperations['brief.add'], input, context)
    : call(taskOperations.add, input, context);
}

export async function edit({ base: path, ...input }: Input, context: Context) {
  const base = typeof path === 'string' ? decode(await readFile(resolve(context.cwd, path)), path) : undefined;
  return call(briefOperations['brief.edit'], { ...input, base }, context);
}
