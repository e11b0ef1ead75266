import { rmSync, writeFileSync } from 'node:fs';
import { MEGABYTE } from '../../fs/limits';
import { readBytes } from '../../fs/read';
import { makeSessionsFolder, sessionFile } from './journal';

const KEPT_CHARACTERS = 200_000;

export function forgetPrompt(home: string, id: string): void {
  rmSync(sessionFile(home, id, 'prompt'), { force: true });
}

/** Only the owner's latest prompt is kept, for checking a relayed sign-off. */
export function keepPrompt(home: string, id: string, prompt: string): void {
  // If the write fails, an earlier prompt must not pass for the latest.
  forgetPrompt(home, id);
  makeSessionsFolder(home);
  writeFileSync(sessionFile(home, id, 'prompt'), prompt.slice(-KEPT_CHARACTERS), { mode: 0o600 });
}

export const latestPrompt = (home: string, id: string): string =>
  readBytes(sessionFile(home, id, 'prompt'), MEGABYTE)?.toString() ?? '';
