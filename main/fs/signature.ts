import { lstatSync, type Stats } from 'node:fs';
import { ignoring, MISSING } from './errors';

/** Some disks keep whole seconds, so two writes this close together can leave the same time. */
const SETTLED_AFTER_MS = 2000;

const statsOf = (path: string) => ignoring(MISSING, () => lstatSync(path, { throwIfNoEntry: false }));

// The app keeps one for every file, and a template would leave each as a tree of five strings.
const signatureIn = ({ ino, size, ctimeMs }: Stats) => [ino, size, ctimeMs].join(':');

/**
 * Differs after any write to a file or replacement of it, even one that restores its modification time. Undefined when
 * there is no such file.
 */
export function signatureOf(path: string): string | undefined {
  const stats = statsOf(path);
  return stats && signatureIn(stats);
}

/** The same, but undefined also for a file that changed so lately that its next change might not show. */
export function settledSignatureOf(path: string, now: number): string | undefined {
  const stats = statsOf(path);
  return stats && now - stats.ctimeMs > SETTLED_AFTER_MS ? signatureIn(stats) : undefined;
}
