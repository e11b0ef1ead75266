import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { readJson, updateJson } from '../files/json';
import { Refusal } from '../files/refusal';

const between = (least: number, most: number) => z.number().check(z.gte(least), z.lte(most));
const clockTime = z.string().check(z.regex(/^([01]\d|2[0-3]):[0-5]\d$/));
// Shared, because each schema takes time to build and every hook builds these.
const onOff = z.boolean();
const characters = between(200, 100_000);
const shortText = z.string().check(z.maxLength(1000));

export const settingsSchema = z.object({
  behindEdits: between(1, 1000),
  behindQuietMinutes: between(1, 1440),
  stalledHours: between(1, 8760),
  waitingHours: between(1, 8760),
  notifyReviews: onOff,
  notifyStale: onOff,
  quietHours: onOff,
  /** Local time. */
  quietFrom: clockTime,
  quietUntil: clockTime,
  /** An Electron accelerator; empty for none. */
  shortcut: shortText,
  alwaysOnTop: onOff,
  theme: z.enum(['system', 'light', 'dark']),
  accent: z.enum(['indigo', 'blue', 'teal', 'green', 'orange', 'pink']),
  language: z.enum(['system', 'en', 'zh']),
  /** A command, with `{file}` where the path goes; empty to use the first known editor that is installed. */
  editor: shortText,
  launchAtLogin: onOff,
  /** Pins the ledger that commands and agents use when they name none; empty to search upward. */
  pinnedRoot: shortText,
  snapshotCharacters: characters,
  planInPrompt: onOff,
  planCollapsesFinished: onOff,
  dshSectionOrder: between(0, 10_000),
  followAgent: onOff,

  scanEnabled: onOff,
  scanProvider: z.enum(['claude', 'anthropic', 'openai']),
  /** Both empty for the provider's usual one. */
  scanModel: shortText,
  scanUrl: z.string().check(z.regex(/^(https?:\/\/[^\s/@]+(\/\S*)?)?$/, 'must be an http(s) address with no password')),

  /** Lists the memory tools to agents even where no memory file exists yet. */
  memoryEverywhere: onOff,
  memoryReadOnly: onOff,
  memorySearch: onOff,
  memoryPanelWrites: onOff,
  memoryTab: onOff,
  /** These four are empty to follow WorkBuddy's environment variables. */
  memoryHome: shortText,
  memoryDataFolder: z.string().check(z.regex(/^(?!\.\.?$)[^/\\]*$/, 'must be one folder name')),
  memoryProfileUid: shortText,
  memoryStateFolder: shortText,
  memoryProjectLimit: characters,
  memoryRulesLimit: characters,
  memoryUserLimit: characters,
  memoryProfileLimit: characters,
  /** Zero for each file's own limit. */
  memoryDistilAbove: between(0, 1_000_000),
});

export type Settings = z.infer<typeof settingsSchema>;

export const defaultSettings: Settings = {
  behindEdits: 3,
  behindQuietMinutes: 30,
  stalledHours: 48,
  waitingHours: 24,
  notifyReviews: true,
  notifyStale: true,
  quietHours: false,
  quietFrom: '22:00',
  quietUntil: '08:00',
  shortcut: 'CommandOrControl+Alt+Space',
  alwaysOnTop: true,
  theme: 'system',
  accent: 'indigo',
  language: 'system',
  editor: '',
  launchAtLogin: false,
  pinnedRoot: '',
  snapshotCharacters: 4000,
  planInPrompt: true,
  planCollapsesFinished: true,
  dshSectionOrder: 180,
  followAgent: false,
  scanEnabled: false,
  scanProvider: 'claude',
  scanModel: '',
  scanUrl: '',
  memoryEverywhere: false,
  memoryReadOnly: false,
  memorySearch: true,
  memoryPanelWrites: true,
  memoryTab: true,
  memoryHome: '',
  memoryDataFolder: '',
  memoryProfileUid: '',
  memoryStateFolder: '',
  memoryProjectLimit: 10_000,
  memoryRulesLimit: 2000,
  memoryUserLimit: 8000,
  memoryProfileLimit: 2000,
  memoryDistilAbove: 0,
};

/** Each stored value that is valid, and the default for the rest. */
export function completeSettings(stored: Record<string, unknown>): Settings {
  const valid = Object.entries(settingsSchema.shape).flatMap(([key, schema]) =>
    key in stored && schema.safeParse(stored[key]).success ? [[key, stored[key]] as const] : [],
  );
  return { ...defaultSettings, ...Object.fromEntries(valid) };
}

/** For everything but the app, which keeps the same file through electron-store. */
export function readSettings(home: string): Settings {
  return completeSettings(readJson(join(home, 'settings.json'), z.looseObject({})) ?? {});
}

export async function saveSettings(home: string, change: Partial<Settings>): Promise<void> {
  const file = join(home, 'settings.json');
  mkdirSync(home, { recursive: true, mode: 0o700 });
  await updateJson(file, z.looseObject({}), (stored) => {
    if (!stored && existsSync(file))
      throw new Refusal('unreadable', `${file} is not valid JSON. Mend or delete it first.`);
    return { ...stored, ...change };
  });
}
