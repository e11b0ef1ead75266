import { openMemory } from '../../memory/memory';
import type { Handlers } from '../define';
import type { memoryOperations } from './contract';

export const handlers: Handlers<typeof memoryOperations> = {
  'memory.status': async (input, context) => (await openMemory(input.root, context)).status(),
  'memory.read': async (input, context) => (await openMemory(input.root, context)).read(input),
  'memory.search': async (input, context) => (await openMemory(input.root, context)).search(input),
  'memory.append': async (input, context) => (await openMemory(input.root, context)).append(input),
  'memory.edit': async (input, context) => (await openMemory(input.root, context)).edit(input),
  'memory.replace-section': async (input, context) => (await openMemory(input.root, context)).replaceSection(input),
  'memory.list-revisions': async (input, context) => (await openMemory(input.root, context)).revisions(input),
  'memory.restore': async (input, context) => (await openMemory(input.root, context)).restore(input),
  'memory.prune': async (input, context) => (await openMemory(input.root, context)).prune(input),
};
