import type { Block } from './blocks';
import { itemText } from './escape';
import type { Section } from './sections';

export interface ListItem extends Block {
  /** Undefined for an item with no checkbox. */
  done: boolean | undefined;
}

/** The indentation and marker of a list item, and its checkbox if it has one. */
export const ITEM_HEAD = /^(\s*(?:[-*+]|\d+[.)]))(?:\s+\[([ xX])\])?(?:\s+|$)/;

/** `omitted` holds lines that are not part of its text. */
export function readItem(lines: readonly string[], block: Block, omitted?: Set<number>): ListItem {
  const first = lines[block.start] ?? '';
  const head = ITEM_HEAD.exec(first);
  const below = lines.slice(block.start + 1, block.end).filter((_, offset) => !omitted?.has(block.start + 1 + offset));
  const text = itemText(first.slice(head?.[0].length), below, first.search(/\S/));
  const { kind, start, end, level, children } = block;
  return { kind, start, end, level, children, text, done: head?.[2] === undefined ? undefined : head[2] !== ' ' };
}

/** A section's top-level list items. The text of each includes all that is nested in it. */
export function parseItems(lines: readonly string[], section: Section | undefined): ListItem[] {
  return section?.blocks.flatMap((block) => (block.kind === 'item' ? readItem(lines, block) : [])) ?? [];
}
