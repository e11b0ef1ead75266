import { join } from 'node:path';
import * as z from 'zod/mini';
import { readJson, updateJson } from '../../fs/json';

const schema = z.object({ at: z.number(), added: z.number(), settled: z.number(), error: z.optional(z.string()) });
export type LastScan = z.infer<typeof schema>;

const fileIn = (home: string) => join(home, 'last-scan.json');

export const readLastScan = (home: string): LastScan | undefined => readJson(fileIn(home), schema);
export const saveLastScan = (home: string, scan: LastScan): Promise<LastScan> =>
  updateJson(fileIn(home), schema, () => scan);
