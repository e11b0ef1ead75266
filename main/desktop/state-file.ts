import { join } from 'node:path';
import * as z from 'zod/mini';

export const anyObject = z.looseObject({});

/** One of the app's own state files, such as the panel's position. */
export const stateFile = (home: string, name: string): string => join(home, `${name}.json`);
