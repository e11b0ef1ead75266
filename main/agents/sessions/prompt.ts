import { rmSync, writeFileSync } from 'node:fs';
import { MEGABYTE } from '../../fs/limits';
import { readBytes } from '../../fs/read';
import { makeSessionsFolder, sessionFile } from './journal';

const KEPT_CHARACTERS = 200_000;

/** What a host sends in the owner's place: a subagent's report, or a reminder of its own. */
export const isHumanPrompt = (prompt: string): boolean =>
  !/^\s*<(task-notification|system-reminder|subagent[_-]notification|teammate-message|channel|hook_prompt)\b/.test(
    prompt,
  );

/** Only the latest is kept, for checking a relayed sign-off. Undefined deletes it. */
export function keepPrompt(home: string, id: string, prompt: string | undefined): void {
  const file = sessionFile(home, id, 'prompt');
  rmSync(file, { force: true });
  if (prompt === undefined) return;
  makeSessionsFolder(home);
  writeFileSync(file, prompt.slice(-KEPT_CHARACTERS), { mode: 0o600 });
}

export const latestPrompt = (home: string, id: string): string =>
  readBytes(sessionFile(home, id, 'prompt'), MEGABYTE)?.toString() ?? '';
