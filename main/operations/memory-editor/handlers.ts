import * as editor from '../../memory/editor';
import { openMemory } from '../../memory/memory';
import type { Handlers } from '../define';
import type { memoryEditorOperations } from './contract';

export const handlers: Handlers<typeof memoryEditorOperations> = {
  'memory.files': async ({ root, everywhere }, context) => editor.files(await openMemory(root, context), everywhere),
  'memory.open': async ({ root, id }, context) => editor.view(await openMemory(root, context), id),
  'memory.save': async (input, context) => editor.save(await openMemory(input.root, context), input),
  'memory.diff': async ({ root, id, name }, context) => editor.diff(await openMemory(root, context), id, name),
};
