import type { Component } from 'svelte';
import type { KeyMap } from '../state/keys.svelte';
import type { Mark } from './mark';

/** One choice in a menu or the palette. */
export interface Option {
  label: string;
  /** Follows the label, in a quieter colour. */
  detail?: string;
  /** At the end of the row. */
  note?: string;
  /** A key that does the same, as `keyName` spells it. */
  key?: string;
  icon?: Component<{ size?: number }> | Mark;
  group?: string;
  run: () => unknown;
}

export function matching(options: Option[], typed: string): Option[] {
  const words = typed.toLowerCase().split(/\s+/);
  return options.filter(({ label, detail = '' }) =>
    words.every((word) => `${label} ${detail}`.toLowerCase().includes(word)),
  );
}

export const keysOf = (options: Option[]): KeyMap =>
  Object.fromEntries(options.flatMap(({ key, run }) => (key ? [[key, run]] : [])));
