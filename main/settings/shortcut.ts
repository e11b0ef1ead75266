type Modifier = 'control' | 'alt' | 'system';

/** Keys that move the caret, select or delete, with any one modifier and with Shift too. */
const EDITING_KEY = /^(left|right|up|down|home|end|pageup|pagedown|tab|backspace|delete|insert|enter|return)$/;

function modifierOf(word: string, isMac: boolean): Modifier[] {
  if (/^(control|ctrl|commandorcontrol|cmdorctrl)$/.test(word)) return ['control'];
  if (/^(alt|option)$/.test(word)) return ['alt'];
  // On a Mac these all mean Command, which edits as Control does elsewhere.
  if (/^(command|cmd|super|meta)$/.test(word)) return [isMac ? 'control' : 'system'];
  // Shift and AltGr only choose which character a key types.
  return [];
}

/** Whether an Electron accelerator, as a global shortcut, would take typing or editing from every other program. */
export function isEverydayShortcut(accelerator: string, platform: NodeJS.Platform): boolean {
  const isMac = platform === 'darwin';
  const words = accelerator
    .toLowerCase()
    .split('+')
    .map((word) => word.trim());
  const isModifier = (word: string) => word === 'shift' || word === 'altgr' || modifierOf(word, isMac).length > 0;
  const key = words.find((word) => word !== '' && !isModifier(word)) ?? '';
  const modifiers = words.flatMap((word) => modifierOf(word, isMac));
  const hasShift = words.includes('shift');

  const isSpareKey = /^f(1[3-9]|2[0-4])$/.test(key);
  if (accelerator === '' || isSpareKey || modifiers.length > 1) return false;
  const [modifier] = modifiers;
  if (!modifier) return true;
  if (modifier === 'system') return false;
  if (EDITING_KEY.test(key)) return true;
  if (/^f\d+$/.test(key)) return key === 'f4' && !hasShift;
  if (modifier === 'control') return !hasShift || /^[cvxz]$/.test(key);
  // Alt with a letter opens a menu, and on a Mac types a character, with Shift too.
  return key !== 'space' && (isMac || !hasShift);
}
