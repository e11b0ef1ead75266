import { shorten, UNSAFE_CHARACTER } from '../text/text';

const UNSAFE_RUN = new RegExp(`${UNSAFE_CHARACTER}+`, 'gu');

/** One short line with nothing in it that could move or reorder the text around it. */
export function plainLine(text: string, length: number): string {
  return shorten(text.replace(UNSAFE_RUN, ' ').trim(), length);
}

/** `&` marks a menu's access key. Electron escapes `_`, which does the same on Linux, by itself. */
export function menuText(text: string): string {
  return plainLine(text, 60).replaceAll('&', '&&');
}

/** Linux notification servers read the body, though not the title, as markup. */
export function notificationBody(text: string, platform: NodeJS.Platform): string {
  return platform === 'linux' ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;') : text;
}
