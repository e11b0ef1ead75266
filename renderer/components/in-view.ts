/** Scrolls to what the owner came for, where the panel is too small to show it under the title. */
export function bringIntoView(node: HTMLElement): void {
  node.closest('.scroll')?.scrollTo({ top: 0 });
  node.scrollIntoView({ block: 'nearest' });
}

export function isInView(node: HTMLElement): boolean {
  const frame = node.closest('.scroll')?.getBoundingClientRect();
  const { top, bottom } = node.getBoundingClientRect();
  return frame !== undefined && top >= frame.top && bottom <= frame.bottom;
}
