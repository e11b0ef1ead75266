/** A handler that returns false passes the key on. */
export type KeyMap = Record<string, ((event: KeyboardEvent) => unknown) | undefined>;

const maps: (() => KeyMap)[] = [];

/** Binds keys while a component is mounted. The one mounted last is asked first, and a fallback last. */
export function useKeys(map: () => KeyMap, isFallback = false): void {
  $effect(() => {
    maps.splice(isFallback ? maps.length : 0, 0, map);
    return () => maps.splice(maps.indexOf(map), 1);
  });
}

/** The key that confirms an input method's candidate belongs to the input method. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.key === 'Process';

export function keyName({ ctrlKey, metaKey, altKey, key }: KeyboardEvent): string {
  return `${ctrlKey || metaKey ? 'mod+' : ''}${altKey ? 'alt+' : ''}${key.length === 1 ? key.toLowerCase() : key}`;
}

export function dispatchKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || isComposing(event)) return;
  const name = keyName(event);
  const [target] = event.composedPath();
  const isField =
    target instanceof HTMLElement &&
    (target.isContentEditable || target.matches('textarea, select, input:not([type=checkbox])'));
  if (isField && name === 'Escape' && !target.closest('dialog')) return target.blur();
  if ((isField || document.querySelector('dialog[open]')) && !/^mod\+[kp,wq]$/.test(name)) return;
  for (const map of maps) {
    const handler = map()[name];
    if (handler && handler(event) !== false) return event.preventDefault();
  }
}
