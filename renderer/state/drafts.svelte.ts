import { SvelteMap } from 'svelte/reactivity';
import { keep, recall } from './kept';

const texts = new SvelteMap(Object.entries(recall('drafts')));

/** How often each draft has been set, which tells a text that was sent from the same text put back. */
const edits: Record<string, number> = {};

const get = (key: string): string => texts.get(key) ?? '';

function set(key: string, text: string): void {
  if (text) texts.set(key, text);
  else texts.delete(key);
  edits[key] = (edits[key] ?? 0) + 1;
  keep('drafts', Object.fromEntries(texts));
}

/** Half-typed text, by what it is for. It outlives the field, and the app. */
export const drafts = {
  has: (key: string): boolean => texts.has(key),
  get,
  set,
  /** Call it when sending a draft. The function it returns clears the draft, unless more has been typed meanwhile. */
  sending(key: string): () => void {
    const editsWhenSent = edits[key];
    return () => {
      if (edits[key] === editsWhenSent) set(key, '');
    };
  },
  /** For a repository that has been deleted. */
  discardAbout(root: string): void {
    for (const key of [...texts.keys()]) if (key.includes(root)) set(key, '');
  },
  /** Gives text back to its field, above whatever has been typed there since. */
  restore(key: string, text: string): void {
    set(key, [text, get(key)].filter(Boolean).join('\n'));
  },
};
