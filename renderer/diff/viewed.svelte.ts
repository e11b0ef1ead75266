import { SvelteMap } from 'svelte/reactivity';
import { keep, recall } from '../state/kept';

const MOST_MARKS = 3000;

const digests = new SvelteMap(Object.entries(recall('viewed')));

/** The files that the owner has ticked off. A mark is of a file as it then was, so it lapses when the file changes. */
export const viewed = {
  has: (key: string, digest: string): boolean => digests.get(key) === digest,
  set(key: string, digest: string | undefined): void {
    // Deleting first makes it the newest, and the oldest are the ones forgotten.
    digests.delete(key);
    if (digest !== undefined) digests.set(key, digest);
    keep('viewed', Object.fromEntries([...digests].slice(-MOST_MARKS)));
  },
  /** For a repository that has been deleted. */
  discardAbout(root: string): void {
    for (const key of [...digests.keys()]) if (key.includes(root)) viewed.set(key, undefined);
  },
};
