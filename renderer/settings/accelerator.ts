/** The Electron accelerator for a key press: empty for one that clears it, undefined for one that is no shortcut. */
export function acceleratorOf(
  { ctrlKey, metaKey, altKey, shiftKey, code }: KeyboardEvent,
  isMac: boolean,
): string | undefined {
  if (!ctrlKey && !metaKey && !altKey) return code === 'Backspace' || code === 'Delete' ? '' : undefined;
  const key = /^(?:Key|Digit|Arrow|(?=Space$|F\d))(\w+)$/.exec(code)?.[1];
  const [main, other] = isMac ? [metaKey, ctrlKey && 'Control'] : [ctrlKey, metaKey && 'Super'];
  return (
    key && [main && 'CommandOrControl', other, altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+')
  );
}
