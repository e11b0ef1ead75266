import { entry } from './entry';

export const settingsMessages = () => ({
  /** From here to `settings.spelled`, what a setting takes. Each completes "It must be …". */
  'settings.on-off': entry({
    en: () => 'true or false, without quotes',
    zh: () => '不带引号的 true 或 false',
  }),
  'settings.number': entry<{ least: number; most: number }>({
    en: ({ least, most }) => `a number from ${least} to ${most}`,
    zh: ({ least, most }) => `介于 ${least} 和 ${most} 之间的数字`,
  }),
  'settings.choice': entry<{ choices: string }>({
    en: ({ choices }) => `one of ${choices}`,
    zh: ({ choices }) => `以下之一：${choices}`,
  }),
  'settings.time': entry({
    en: () => 'a time such as "22:00"',
    zh: () => '形如“22:00”的时间',
  }),
  'settings.text': entry<{ most: number }>({
    en: ({ most }) => `text of at most ${most} characters`,
    zh: ({ most }) => `不超过 ${most} 个字符的文本`,
  }),
  'settings.address': entry({
    en: () => 'an http or https address with no password in it',
    zh: () => '不含密码的 http 或 https 地址',
  }),
  'settings.folder-name': entry({
    en: () => 'the name of one folder',
    zh: () => '单个文件夹的名称',
  }),
  'settings.spelled': entry<{ name: string }>({
    en: ({ name }) => `spelled "${name}"`,
    zh: ({ name }) => `“${name}”这种拼写`,
  }),
  /** Beside the setting's own field. */
  'settings.enter': entry<{ expected: string }>({
    en: ({ expected }) => `Enter ${expected}.`,
    zh: ({ expected }) => `请输入${expected}。`,
  }),
  'settings.invalid': entry<{ name: string; expected: string }>({
    code: 'invalid',
    en: ({ name, expected }) => `"${name}" must be ${expected}.`,
    zh: ({ name, expected }) => `“${name}”必须是${expected}。`,
  }),
  'settings.invalid-in-file': entry<{ key: string; file: string; expected: string }>({
    en: ({ key, file, expected }) => `"${key}" in ${file} must be ${expected}.`,
    zh: ({ file, key, expected }) => `${file} 中的“${key}”必须是${expected}。`,
  }),
  'settings.not-json': entry<{ file: string; line: number }>({
    code: 'unreadable',
    en: ({ file, line }) => `${file}:${line} is not valid JSON.`,
    zh: ({ file, line }) => `${file}:${line} 不是有效的 JSON。`,
  }),
  'settings.not-an-object': entry<{ file: string }>({
    code: 'unreadable',
    en: ({ file }) => `${file} must hold one JSON object, as in {"theme": "dark"}.`,
    zh: ({ file }) => `${file} 必须是一个 JSON 对象，例如 {"theme": "dark"}。`,
  }),
  'settings.mend-file': entry<{ fault: string }>({
    code: 'unreadable',
    en: ({ fault }) => `${fault} Mend or delete it first.`,
    zh: ({ fault }) => `${fault}请先修正或删除该文件。`,
  }),
  'settings.mend-value': entry<{ fault: string }>({
    code: 'unreadable',
    en: ({ fault }) => `${fault} Mend that first.`,
    zh: ({ fault }) => `${fault}请先修正。`,
  }),
  'settings.needed': entry<{ fault: string }>({
    code: 'unreadable',
    en: ({ fault }) => `${fault} This depends on it, so nothing was done.`,
    zh: ({ fault }) => `${fault}此操作依赖这项设置，因此没有执行。`,
  }),
});
