import { entry } from './entry';

/** The running app, its live view, and git. */
export const desktopMessages = () => ({
  'desktop.no-such-operation': entry({ code: 'forbidden', en: () => 'No such operation.', zh: () => '没有这项操作。' }),
  'desktop.worker-ended': entry({
    code: 'error',
    en: () => 'The app was interrupted while doing that. Check whether it was done, and try again if not.',
    zh: () => '应用在执行这项操作时中断了。请检查是否已完成；若没有，请重试。',
  }),
  'desktop.outside-repository': entry<{ path: string }>({
    code: 'unsafe-path',
    en: ({ path }) => `${path} is outside the repository.`,
    zh: ({ path }) => `${path} 不在仓库内。`,
  }),
  'desktop.no-such-file': entry<{ path: string }>({
    code: 'not-found',
    en: ({ path }) => `${path} does not exist.`,
    zh: ({ path }) => `${path} 不存在。`,
  }),
  'desktop.no-editor': entry<{ name: string }>({
    code: 'not-found',
    en: ({ name }) => `The editor "${name}" was not found. Check it in Settings.`,
    zh: ({ name }) => `找不到编辑器“${name}”。请在设置中检查。`,
  }),
  'desktop.not-a-web-link': entry({
    code: 'forbidden',
    en: () => 'Only web links are opened.',
    zh: () => '只能打开网页链接。',
  }),
  'desktop.login-refused': entry({
    code: 'write-failed',
    en: () => 'The system did not accept the change. Set it in its own login settings.',
    zh: () => '系统没有接受这项更改。请在系统的登录项设置中修改。',
  }),
  'desktop.login-needs-app': entry({
    code: 'forbidden',
    en: () => 'On macOS, only the installed app can open at login.',
    zh: () => '在 macOS 上，只有已安装的应用才能在登录时启动。',
  }),
  'desktop.passing-place': entry({
    code: 'wrong-state',
    en: () => 'Ledgerbar is running from its disk image or a temporary copy. Move it to Applications first.',
    zh: () => 'Ledgerbar 正从磁盘映像或临时副本运行。请先把它移到“应用程序”文件夹。',
  }),
  'desktop.shortcut-taken': entry<{ shortcut: string }>({
    code: 'invalid',
    en: ({ shortcut }) => `${shortcut} is taken by another program, or is not a shortcut.`,
    zh: ({ shortcut }) => `${shortcut} 已被其他程序占用，或不是有效的快捷键。`,
  }),
  'desktop.shortcut-everyday': entry<{ shortcut: string }>({
    code: 'invalid',
    en: ({ shortcut }) => `${shortcut} is needed for typing or editing in other programs.`,
    zh: ({ shortcut }) => `在其他程序中输入或编辑时需要用到 ${shortcut}。`,
  }),
  'desktop.no-key-copied': entry({
    code: 'invalid',
    en: () => 'The clipboard does not hold a key. Copy it first.',
    zh: () => '剪贴板里没有密钥。请先复制。',
  }),

  'workspace.not-listed': entry<{ root: string }>({
    code: 'forbidden',
    en: ({ root }) => `${root} is not one of your repositories.`,
    zh: ({ root }) => `${root} 不在你的仓库列表中。`,
  }),
  'workspace.ledger-gone': entry<{ root: string }>({
    code: 'no-ledger',
    en: ({ root }) => `There is no ledger in ${root} now.`,
    zh: ({ root }) => `${root} 中现在没有台账。`,
  }),
});
