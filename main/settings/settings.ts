import { join } from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '../files/json';

const between = (least: number, most: number) => z.number().check(z.gte(least), z.lte(most));
const clockTime = z.string().check(z.regex(/^([01]\d|2[0-3]):[0-5]\d$/));
const shortText = z.string().check(z.maxLength(1000));

export const settingsSchema = z.object({
  behindEdits: between(1, 1000),
  behindQuietMinutes: between(1, 1440),
  stalledHours: between(1, 8760),
  waitingHours: between(1, 8760),
  notifyReviews: z.boolean(),
  notifyStale: z.boolean(),
  quietHours: z.boolean(),
  /** Local time. */
  quietFrom: clockTime,
  quietUntil: clockTime,
  /** An Electron accelerator; empty for none. */
  shortcut: shortText,
  alwaysOnTop: z.boolean(),
  theme: z.enum(['system', 'light', 'dark']),
  accent: z.enum(['indigo', 'blue', 'teal', 'green', 'orange', 'pink']),
  language: z.enum(['system', 'en', 'zh']),
  /** A command, with `{file}` where the path goes; empty to use the first known editor that is installed. */
  editor: shortText,
  launchAtLogin: z.boolean(),
  /** Pins the ledger that commands and agents use when they name none; empty to search upward. */
  root: shortText,
  snapshotCharacters: between(200, 100_000),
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
  root: '',
  snapshotCharacters: 4000,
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
