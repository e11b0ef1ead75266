import * as z from 'zod/mini';
import { type Message, message } from '../text/message';

const TEXT_CHARACTERS = 1000;

/** `expected` says what the setting takes. */
const rule = <T>(schema: z.ZodMiniType<T>, expected: Message) => ({ schema, expected });
const between = (least: number, most: number) =>
  rule(z.number().check(z.gte(least), z.lte(most)), message('settings.number', { least, most }));
const oneOf = <const T extends string>(choices: T[]) =>
  rule<T>(z.enum(choices), message('settings.choice', { choices: choices.map((choice) => `"${choice}"`).join(', ') }));
const matching = (pattern: RegExp, expected: Message) => rule(z.string().check(z.regex(pattern)), expected);

// Shared, because each schema takes time to build and every hook builds these.
const clockTime = matching(/^([01]\d|2[0-3]):[0-5]\d$/, message('settings.time'));
const onOff = rule(z.boolean(), message('settings.on-off'));
const characters = between(200, 100_000);
const shortText = rule(
  z.string().check(z.maxLength(TEXT_CHARACTERS)),
  message('settings.text', { most: TEXT_CHARACTERS }),
);

const rules = {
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
  theme: oneOf(['system', 'light', 'dark']),
  accent: oneOf(['indigo', 'blue', 'teal', 'green', 'orange', 'pink']),
  language: oneOf(['system', 'en', 'zh']),
  /** A command, with `{file}` and `{line}` where those go; empty to use the first known editor that is installed. */
  editor: shortText,
  /** A command, with `{command}` where what it runs goes, or an app's name on macOS; empty for the system's usual one. */
  terminal: shortText,
  launchAtLogin: onOff,
  /** Pins the ledger that commands and agents use when they name none; empty to search upward. */
  pinnedRoot: shortText,
  snapshotCharacters: characters,
  planInPrompt: onOff,
  planCollapsesFinished: onOff,
  dshSectionOrder: between(0, 10_000),
  followAgent: onOff,

  scanEnabled: onOff,
  scanProvider: oneOf(['claude', 'anthropic', 'openai']),
  /** Both empty for the provider's usual one. */
  scanModel: shortText,
  scanUrl: matching(/^(https?:\/\/[^\s/@]+(\/\S*)?)?$/, message('settings.address')),

  /** Lists the memory tools to agents even where no memory file exists yet. */
  memoryEverywhere: onOff,
  memoryReadOnly: onOff,
  memorySearch: onOff,
  memoryPanelWrites: onOff,
  memoryTab: onOff,
  /** These four are empty to follow WorkBuddy's environment variables. */
  memoryHome: shortText,
  memoryDataFolder: matching(/^(?!\.\.?$)[^/\\]*$/, message('settings.folder-name')),
  memoryProfileUid: shortText,
  memoryStateFolder: shortText,
  memoryProjectLimit: characters,
  memoryRulesLimit: characters,
  memoryUserLimit: characters,
  memoryProfileLimit: characters,
  /** Zero for each file's own limit. */
  memoryDistilAbove: between(0, 1_000_000),
};

export type SettingName = keyof typeof rules;
export type Settings = { [Name in SettingName]: z.infer<(typeof rules)[Name]['schema']> };

export const isValid = (name: SettingName, value: unknown): boolean => rules[name].schema.safeParse(value).success;
export const expectedOf = (name: SettingName): Message => rules[name].expected;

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
  // Without Shift, it is Finder's search on macOS and Claude Desktop's quick entry elsewhere.
  shortcut: 'CommandOrControl+Alt+Shift+Space',
  alwaysOnTop: true,
  theme: 'system',
  accent: 'indigo',
  language: 'system',
  editor: '',
  terminal: '',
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
