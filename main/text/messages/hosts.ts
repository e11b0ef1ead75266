import { listOf } from '../format';
import { entry } from './entry';

export const hostsMessages = () => ({
  'hosts.create-file': entry({
    en: () => 'Create',
    zh: () => '新建',
  }),
  'hosts.change-file': entry({
    en: () => 'Change',
    zh: () => '修改',
  }),
  'hosts.delete-file': entry({
    en: () => 'Delete',
    zh: () => '删除',
  }),
  'hosts.not-our-file': entry<{ file: string }>({
    code: 'exists',
    en: ({ file }) => `${file} was not written by Ledgerbar. Rename it, and connect again.`,
    zh: ({ file }) => `${file} 不是 Ledgerbar 写入的。请将它改名后重新连接。`,
  }),
  'hosts.resume-by-hand': entry<{ name: string }>({
    code: 'invalid',
    en: ({ name }) => `${name} has no command that resumes a chat. Open the chat there, and tell it to go on.`,
    zh: ({ name }) => `${name} 没有恢复对话的命令。请在其中打开该对话，让它继续。`,
  }),
  'hosts.restart': entry<{ name: string }>({
    en: ({ name }) => `Restart ${name}.`,
    zh: ({ name }) => `请重启 ${name}。`,
  }),
  'hosts.start-session': entry<{ name: string }>({
    en: ({ name }) => `Start a new ${name} session.`,
    zh: ({ name }) => `请开始一个新的 ${name} 会话。`,
  }),
  'hosts.approve-hooks': entry<{ name: string; command: string }>({
    en: ({ name, command }) =>
      `${name} skips new and changed hooks until you approve them: start it and run ${command}.`,
    zh: ({ name, command }) => `新增或改动过的钩子要经你批准，${name} 才会运行：请启动它并执行 ${command}。`,
  }),
  'hosts.copy-kept': entry<{ file: string }>({
    en: ({ file }) => `Ledgerbar’s entries had been changed, so the old file is kept as ${file}.`,
    zh: ({ file }) => `Ledgerbar 的条目被改动过，因此原文件已另存为 ${file}。`,
  }),
  'hosts.still-connected': entry<{ folders: readonly string[] }>({
    en: ({ folders }) => `Ledgerbar is still connected in ${listOf(folders)}.`,
    zh: ({ folders }) => `Ledgerbar 在 ${listOf(folders, 'zh')} 中仍保持连接。`,
  }),
  'hosts.commands-installed': entry<{ commands: readonly string[]; folder: string; isOnPath: boolean }>({
    en: ({ commands, folder, isOnPath }) =>
      `${commands.join(' and ')} are in ${folder}.${isOnPath ? '' : ' Add that folder to PATH if your shell does not find them.'}`,
    zh: ({ commands, folder, isOnPath }) =>
      `${commands.join(' 和 ')} 已放在 ${folder}。${isOnPath ? '' : '如果终端找不到它们，请把该文件夹加入 PATH。'}`,
  }),
  'hosts.command-taken': entry<{ path: string }>({
    code: 'exists',
    en: ({ path }) => `${path} is another program's. Remove it first; nothing was changed.`,
    zh: ({ path }) => `${path} 属于另一个程序。请先移除它；未做任何更改。`,
  }),
  'hosts.cannot-resume': entry({
    code: 'not-found',
    en: () => 'That session’s host is not known, so it cannot be resumed.',
    zh: () => '不知道该会话属于哪个智能体，因此无法恢复。',
  }),
  'hosts.still-open': entry<{ name: string }>({
    code: 'wrong-state',
    en: ({ name }) => `That ${name} session is still open. Go on in its own terminal.`,
    zh: ({ name }) => `该 ${name} 会话仍在运行，请到它自己的终端中继续。`,
  }),
  'hosts.opening': entry({
    code: 'wrong-state',
    en: () => 'A terminal has just been opened on that session.',
    zh: () => '刚刚已为该会话打开了终端。',
  }),
  'hosts.not-installed': entry<{ name: string; program: string }>({
    code: 'not-found',
    en: ({ name, program }) => `${name} was not found: there is no "${program}" on PATH.`,
    zh: ({ name, program }) => `未找到 ${name}：PATH 中没有“${program}”。`,
  }),
  'hosts.changed-meanwhile': entry<{ file: string }>({
    code: 'changed',
    en: ({ file }) => `${file} was changed meanwhile. Try again.`,
    zh: ({ file }) => `${file} 在此期间被改动了，请重试。`,
  }),
  'hosts.not-put-back': entry<{ cause: string; files: readonly string[] }>({
    code: 'write-failed',
    en: ({ cause, files }) => `${cause} These could not be put back: ${files.join(', ')}.`,
    zh: ({ cause, files }) => `${cause}以下文件未能还原：${files.join('、')}。`,
  }),
  'hosts.invalid-toml': entry<{ place: string }>({
    code: 'unreadable',
    en: ({ place }) => `${place} is not valid TOML. It was left as it is.`,
    zh: ({ place }) => `${place} 不是有效的 TOML，文件未被改动。`,
  }),
  'hosts.table-taken': entry<{ file: string; table: string }>({
    code: 'unreadable',
    en: ({ file, table }) =>
      `${file} cannot take ${table}, because it has one that Ledgerbar did not write. It was left as it is.`,
    zh: ({ file, table }) => `${file} 中已有一个并非 Ledgerbar 写入的 ${table}，因此无法添加。文件未被改动。`,
  }),
  'hosts.table-inline': entry<{ file: string; table: string; parent: string }>({
    code: 'unreadable',
    en: ({ file, table, parent }) =>
      `${file} cannot take ${table}, because ${parent} is written on one line. It was left as it is.`,
    zh: ({ file, table, parent }) => `${file} 中的 ${parent} 写在同一行，因此无法添加 ${table}。文件未被改动。`,
  }),
  'hosts.table-shares-line': entry<{ file: string; table: string }>({
    code: 'unreadable',
    en: ({ file, table }) => `${table} shares a line of ${file} with your own settings. Take it out by hand.`,
    zh: ({ file, table }) => `在 ${file} 中，${table} 与你自己的设置写在同一行，请手动移除。`,
  }),
  'hosts.not-a-list': entry<{ file: string }>({
    code: 'unreadable',
    en: ({ file }) =>
      `${file} is not a list with one "- " item to a line. Rewrite it so, or delete it if it is only [].`,
    zh: ({ file }) => `${file} 不是每行一个“- ”条目的列表。请改写成这种格式；如果内容只有 []，可以直接删除。`,
  }),
  'hosts.plugin-rewritten': entry<{ file: string }>({
    code: 'unreadable',
    en: ({ file }) => `Ledgerbar’s plugin in ${file} has been rewritten. Take it out by hand.`,
    zh: ({ file }) => `${file} 中的 Ledgerbar 插件已被改写，请手动移除。`,
  }),
});
