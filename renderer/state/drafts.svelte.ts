import { SvelteMap } from 'svelte/reactivity';
import { keep, recall } from './kept';

const texts = new SvelteMap(Object.entries(recall('drafts')));

/** Half-typed text, by what it is for. It outlives the field, and the app. */
export const drafts = {
  has: (key: string): boolean => texts.has(key),
  get: (key: string): string => texts.get(key) ?? '',
  set(key: string, text: string): void {
    if (text) texts.set(key, text);
    else texts.delete(key);
    keep('drafts', Object.fromEntries(texts));
  },
};
