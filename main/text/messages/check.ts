import { entry } from './entry';

/** What the check of the agents' connections finds. */
export const checkMessages = () => ({
  'check.entries-missing': entry<{ file: string }>({
    en: ({ file }) => `Ledgerbar’s entries in ${file} are missing or turned off.`,
    zh: ({ file }) => `${file} 中的 Ledgerbar 条目缺失或已被关闭。`,
  }),
  'check.file-missing': entry<{ file: string }>({
    en: ({ file }) => `${file} is missing.`,
    zh: ({ file }) => `缺少 ${file}。`,
  }),
  'check.switched-off': entry<{ setting: string; file: string }>({
    en: ({ setting, file }) => `"${setting}" in ${file} turns off Ledgerbar’s hooks or tools.`,
    zh: ({ setting, file }) => `${file} 中的“${setting}”关闭了 Ledgerbar 的钩子或工具。`,
  }),
  'check.outdated': entry({
    en: () => 'The connection is not as this version makes it.',
    zh: () => '该连接与当前版本写入的内容不一致。',
  }),
  'check.launcher-fails': entry<{ file: string; cause: string }>({
    en: ({ file, cause }) => `The launcher ${file} does not start this Ledgerbar. ${cause}`,
    zh: ({ file, cause }) => `启动器 ${file} 无法启动当前的 Ledgerbar。${cause}`,
  }),
  'check.server-fails': entry<{ file: string; cause: string }>({
    en: ({ file, cause }) => `The MCP server in ${file} does not work. ${cause}`,
    zh: ({ file, cause }) => `${file} 中的 MCP 服务器无法工作。${cause}`,
  }),
  'check.hook-fails': entry<{ file: string; cause: string }>({
    en: ({ file, cause }) => `The hook in ${file} does not work. ${cause}`,
    zh: ({ file, cause }) => `${file} 中的钩子无法工作。${cause}`,
  }),
  'check.said': entry<{ text: string }>({
    en: ({ text }) => `It said: ${text}`,
    zh: ({ text }) => `它的输出：${text}`,
  }),
  'check.silent': entry<{ code: string }>({
    en: ({ code }) => `It ended with code ${code} and no usable answer.`,
    zh: ({ code }) => `它以代码 ${code} 结束，没有给出可用的回应。`,
  }),
  'check.timed-out': entry<{ seconds: number }>({
    en: ({ seconds }) => `It had not finished after ${seconds} seconds.`,
    zh: ({ seconds }) => `${seconds} 秒后它仍未完成。`,
  }),
  'check.stray-output': entry<{ text: string }>({
    en: ({ text }) => `Its answer is mixed with other output: ${text}`,
    zh: ({ text }) => `它的回应中混有其他输出：${text}`,
  }),
  'check.other-version': entry<{ found: string; version: string }>({
    en: ({ found, version }) => `It starts version ${found}, and this is ${version}.`,
    zh: ({ found, version }) => `它启动的是 ${found} 版，而当前是 ${version} 版。`,
  }),
  'check.other-home': entry<{ found: string; home: string }>({
    en: ({ found, home }) => `It keeps its state in ${found}, and not in ${home}.`,
    zh: ({ found, home }) => `它把状态保存在 ${found}，而不是 ${home}。`,
  }),
  'cli.fix-with-agents': entry({
    code: 'invalid',
    en: () => '--fix repairs a ledger. --agents by itself says how to mend each connection.',
    zh: () => '--fix 用于修复台账。单独使用 --agents 会说明如何修复每个连接。',
  }),
  'check.which-host': entry<{ choices: readonly string[] }>({
    code: 'invalid',
    en: ({ choices }) => `Name the host to disconnect. Connected now: ${choices.join(', ')}.`,
    zh: ({ choices }) => `请指定要断开的智能体。当前已连接：${choices.join('、')}。`,
  }),
  'check.none-connected': entry<{ choices: readonly string[] }>({
    code: 'invalid',
    en: ({ choices }) =>
      `No agent is connected. To clear what is left of a connection, name it: ${choices.join(', ')}.`,
    zh: ({ choices }) => `没有已连接的智能体。如需清除残留的连接，请指定其一：${choices.join('、')}。`,
  }),
  'check.none-installed': entry<{ choices: readonly string[] }>({
    code: 'not-found',
    en: ({ choices }) => `No agent host was found. Install one, or name it: ${choices.join(', ')}.`,
    zh: ({ choices }) => `未找到任何智能体。请先安装，或指定其一：${choices.join('、')}。`,
  }),
});
