import { MEGABYTE } from '../fs/limits';

/** Far above real use. What is past one of these is named as a fault, and is not parsed. */
export const sourceLimits = {
  markdownBytes: MEGABYTE,
  trackerBytes: 32 * MEGABYTE,
  frontMatterCharacters: 20_000,
  plansInFolder: 1000,
  items: 20_000,
  /** Of lists and quotations inside one another. */
  depth: 40,
  faults: 20,
};
