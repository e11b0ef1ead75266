import { entry } from './entry';

export const terminalMessages = () => ({
  'terminal.none': entry({
    code: 'not-found',
    en: () => 'No terminal was found. Name yours in Settings, or copy the command.',
    zh: () => '未找到终端。请在设置中指定，或复制命令。',
  }),
  'terminal.not-found': entry<{ name: string }>({
    code: 'not-found',
    en: ({ name }) => `The terminal "${name}" was not found. Check it in Settings, or copy the command.`,
    zh: ({ name }) => `未找到终端“${name}”。请在设置中检查，或复制命令。`,
  }),
  'terminal.failed': entry<{ name: string }>({
    code: 'not-found',
    en: ({ name }) => `The terminal "${name}" did not open. Check it in Settings, or copy the command.`,
    zh: ({ name }) => `终端“${name}”未能打开。请在设置中检查，或复制命令。`,
  }),
  'terminal.no-folder': entry<{ folder: string }>({
    code: 'not-found',
    en: ({ folder }) => `The folder ${folder} is gone, so no terminal can be opened in it.`,
    zh: ({ folder }) => `文件夹 ${folder} 已不存在，无法在其中打开终端。`,
  }),
  'terminal.unsafe-word': entry<{ word: string }>({
    code: 'invalid',
    en: ({ word }) => `Windows would read part of this as a command, so nothing was run: ${word}`,
    zh: ({ word }) => `Windows 会把其中一部分当作命令，因此未运行：${word}`,
  }),
});
