// How the sample is told from the owner's own work. `operations/sample/` makes and removes it.
import { isAbsolute, join } from 'node:path';
import { isInside, realPath } from '../fs/paths';

/** The host of the sample's agents. No program goes with it, so nothing can wake or resume them. */
export const SAMPLE_HOST = { id: 'sample', name: 'Sample agent' };
export const SAMPLE_SESSION_PREFIX = 'ledgerbar-sample-';

/** Every repository in it is a sample, whichever version made it. */
export const sampleFolder = (home: string): string => join(realPath(home), 'sample-workspace');

/** The home folder of the sample's agents. What they park stays there, out of the list that real agents share. */
export const sampleUserHome = (home: string): string => join(sampleFolder(home), '.user');

export const isInSample = (home: string, path: string): boolean =>
  isAbsolute(path) && isInside(sampleFolder(home), path);

export const isSampleSession = (id: string | undefined): boolean => id?.startsWith(SAMPLE_SESSION_PREFIX) === true;

/** The name of a repository or a folder, with the sample's label if it is the sample's. */
export const labelled = (name: string, home: string, path: string): string =>
  isInSample(home, path) ? `${name} (sample)` : name;
