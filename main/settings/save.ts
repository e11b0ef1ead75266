import { stripComments } from 'jsonc-parser';
import { mkdirSync } from 'node:fs';
import { replaceFile } from '../fs/durable';
import { addEntry } from '../text/json-edit';
import { withLock } from '../fs/lock';
import { Refusal, refusal } from '../text/refusal';
import { readUserFile, writablePath } from '../fs/user-file';
import { overrides, settingsFile, settingsFrom } from './settings';
import { expectedOf, isValid, type SettingName, type Settings } from './schema';
import { message } from '../text/message';

function changedText(before: string, change: Partial<Settings>, file: string): string {
  const unreadable = settingsFrom(before, file).faults.find(({ extent }) => extent === 'file');
  if (unreadable) throw refusal('settings.mend-file', { fault: unreadable.reason });

  const hasObject = stripComments(before).trim() !== '';
  let text = hasObject ? before : `${before.trimEnd()}\n{}\n`.trimStart();
  const entries = Object.entries(change) as [SettingName, unknown][];
  for (const [name, value] of entries) {
    if (!isValid(name, value)) {
      const expected = expectedOf(name);
      throw new Refusal(message('settings.invalid', { name, expected }), { expected });
    }
    text = addEntry(text, { path: [name], value }, file).text;
  }

  // Another value that is not valid may hold this one at its cautious choice.
  const { faults } = settingsFrom(text, file);
  for (const [name, value] of entries) {
    const fault = faults.find((each) => overrides(each, name, value));
    if (fault) throw refusal('settings.mend-value', { fault: fault.reason });
  }
  return text;
}

/** The one writer of the settings. It changes only the values given, so comments, layout and a link all stay. */
export async function saveSettings(home: string, change: Partial<Settings>): Promise<void> {
  const file = settingsFile(home);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  await withLock(`${file}.lock`, (lock) => {
    const text = changedText(readUserFile(file) ?? '', change, file);
    replaceFile(writablePath(file), text, { mode: 0o600, beforeRename: () => lock.assertHeld() });
  });
}
