import { connectOperations } from './connect';
import { panelOperations } from './panel';
import { memoryOperations } from './memory';
import { parkedOperations } from './parked';
import { planOperations } from './plan';
import { readingOperations } from './reading';
import { repoOperations } from './repos';
import { reviewOperations } from './review';
import { taskOperations } from './tasks';

/** Every operation, by name. Validation, tool schemas, command help and the panel's types all come from here. */
export const operations = {
  ...taskOperations,
  ...readingOperations,
  ...reviewOperations,
  ...repoOperations,
  ...panelOperations,
  ...planOperations,
  ...parkedOperations,
  ...memoryOperations,
  ...connectOperations,
};

export type Operations = typeof operations;
