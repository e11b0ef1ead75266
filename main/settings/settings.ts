import { parse as parseWithComments, type ParseError } from 'jsonc-parser';
import { join } from 'node:path';
import { reasonOf, refusal, unlessFailed } from '../text/refusal';
import { readUserFile } from '../fs/user-file';
import { defaultSettings, expectedOf, isValid, type SettingName, type Settings } from './schema';
import { cannotRead } from '../fs/errors';
import { type Message, message, wordMessage } from '../text/message';

export interface SettingsFault {
  /** Names the file and the cause. */
  reason: Message;
  /** The settings whose value is not known because of it. */
  unknown: SettingName[];
  /** Whether the file could not be read at all, or one value in it is not valid. */
  extent: 'file' | 'value';
}

export interface LoadedSettings {
  settings: Settings;
  faults: SettingsFault[];
}

const NAMES = Object.keys(defaultSettings) as SettingName[];
export const MEMORY_PLACES: SettingName[] = ['memoryHome', 'memoryDataFolder', 'memoryProfileUid', 'memoryStateFolder'];
export const SCAN_ENDPOINT: SettingName[] = ['scanProvider', 'scanUrl'];

const MEMORY_CLOSED = { memoryReadOnly: true, memoryPanelWrites: false, memorySearch: false };

/** What holds in place of the default while a setting is not known, where the default could allow more than was meant. */
const CAUTIOUS: Partial<Record<SettingName, Partial<Settings>>> = {
  memoryReadOnly: { memoryReadOnly: true },
  memoryPanelWrites: { memoryPanelWrites: false },
  memorySearch: { memorySearch: false },
  ...Object.fromEntries(MEMORY_PLACES.map((name) => [name, MEMORY_CLOSED])),
  scanProvider: { scanEnabled: false },
  scanUrl: { scanEnabled: false },
  scanModel: { scanEnabled: false },
  shortcut: { shortcut: '' },
};

export const settingsFile = (home: string): string => join(home, 'settings.json');

const folded = (text: string) => text.toLowerCase().replace(/[-_]/g, '');

function parseSettings(text: string, file: string): Record<string, unknown> {
  const json = text.replace(/^\uFEFF/, '');
  const errors: ParseError[] = [];
  // Every hook reads this file, and the built-in parser starts far sooner.
  const value: unknown =
    unlessFailed((): unknown => JSON.parse(json)) ??
    parseWithComments(json, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    // UTF-16 with no byte order mark passes for UTF-8, with a zero after each letter.
    if (json.includes('\0')) throw cannotRead(file, message('files.is-not-utf8'));
    const line = json.slice(0, errors[0].offset).split('\n').length;
    throw refusal('settings.not-json', { file, line });
  }
  if (value === undefined) return {};
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw refusal('settings.not-an-object', { file });
}

function complete(valid: Partial<Settings>, faults: SettingsFault[]): LoadedSettings {
  const settings = { ...defaultSettings, ...valid };
  for (const name of faults.flatMap(({ unknown }) => unknown)) Object.assign(settings, CAUTIOUS[name]);
  return { settings, faults };
}

/** Whether a fault holds a setting at a cautious choice other than `value`. */
export function overrides({ unknown }: SettingsFault, name: SettingName, value: unknown): boolean {
  return unknown.some((each) => (CAUTIOUS[each]?.[name] ?? value) !== value);
}

/** A slip elsewhere in the file need not stop every command: a place that its text never names has not been set. */
function unreadable(error: unknown, text?: string): LoadedSettings {
  const places: SettingName[] = ['pinnedRoot', ...MEMORY_PLACES];
  const legible = text === undefined ? undefined : folded(text.replaceAll('\0', ''));
  const isUnset = (name: SettingName) => places.includes(name) && legible?.includes(folded(name)) === false;
  return complete({}, [{ reason: reasonOf(error), extent: 'file', unknown: NAMES.filter((name) => !isUnset(name)) }]);
}

export function settingsFrom(text: string, file: string): LoadedSettings {
  let stored: Record<string, unknown>;
  try {
    stored = parseSettings(text, file);
  } catch (error) {
    return unreadable(error, text);
  }
  const valid: Record<string, unknown> = {};
  const faults: SettingsFault[] = [];
  for (const [key, value] of Object.entries(stored)) {
    const name = Object.hasOwn(defaultSettings, key)
      ? (key as SettingName)
      : NAMES.find((each) => !(each in stored) && folded(each) === folded(key));
    if (!name) continue;
    if (name === key && isValid(name, value)) {
      valid[name] = value;
      continue;
    }
    const expected = name === key ? expectedOf(name) : message('settings.spelled', { name });
    faults.push({
      reason: message('settings.invalid-in-file', { key, file, expected }),
      extent: 'value',
      unknown: [name],
    });
  }
  return complete(valid, faults);
}

/** Never throws. What cannot be read is a fault, and allows no more than the user may have set. */
export function loadSettings(home: string): LoadedSettings {
  const file = settingsFile(home);
  try {
    return settingsFrom(readUserFile(file) ?? '{}', file);
  } catch (error) {
    return unreadable(error);
  }
}

export const readSettings = (home: string): Settings => loadSettings(home).settings;

export function faultIn(faults: SettingsFault[], names: SettingName[]): SettingsFault | undefined {
  return faults.find(({ unknown }) => names.some((name) => unknown.includes(name)));
}

/** For settings that name a place. No default is cautious there: it would be another place. */
export function requireSettings(home: string, names: SettingName[]): Settings {
  const { settings, faults } = loadSettings(home);
  const fault = faultIn(faults, names);
  if (fault) throw refusal('settings.needed', { fault: fault.reason });
  return settings;
}

/** For the command line and for agents. Empty when all is well. */
export function faultNotice(faults: SettingsFault[]): string {
  if (faults.length === 0) return '';
  const causes = faults.map(({ reason }) => wordMessage(reason)).join(' ');
  return `${causes} Until the owner mends it, Ledgerbar takes the most cautious choice for what it cannot read.`;
}
