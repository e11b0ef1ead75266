import { deskOperations } from './desk';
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
  ...deskOperations,
};

export type Operations = typeof operations;
