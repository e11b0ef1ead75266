import { lstatSync } from 'node:fs';
import { ignoring, MISSING } from './errors';

/**
 * Differs after any write to a file or replacement of it, even one that restores its modification time. Undefined when
 * there is no such file.
 */
export function signatureOf(path: string): string | undefined {
  const stats = ignoring(MISSING, () => lstatSync(path, { throwIfNoEntry: false }));
  // The app keeps one for every file, and a template would leave each as a tree of five strings.
  return stats && [stats.ino, stats.size, stats.ctimeMs].join(':');
}
