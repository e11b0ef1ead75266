import { entry } from './entry';

export const inputMessages = {
  'input.no-such-path': entry<{ path: string }>({
    code: 'no-ledger',
    en: ({ path }) => `${path} does not exist.`,
    zh: ({ path }) => `${path} 不存在。`,
  }),
  'input.not-a-folder': entry<{ path: string }>({
    code: 'invalid',
    en: ({ path }) => `${path} is not a folder.`,
    zh: ({ path }) => `${path} 不是文件夹。`,
  }),
  'input.no-ledger': entry<{ path: string }>({
    code: 'no-ledger',
    remedy: 'init',
    en: ({ path }) => `No ledger in ${path} or above it.`,
    zh: ({ path }) => `${path} 及其上级目录中没有台账。`,
  }),
  'input.repair-outdated': entry({
    code: 'changed',
    en: () => 'The ledger has changed since the repair was shown. Look at it again first.',
    zh: () => '显示修复方案之后台账又有改动，请先重新查看。',
  }),
  'input.not-listed': entry<{ path: string }>({
    code: 'not-found',
    en: ({ path }) => `${path} is not one of your repositories.`,
    zh: ({ path }) => `${path} 不在你的仓库列表中。`,
  }),
  'input.not-a-link': entry<{ link: string }>({
    code: 'invalid',
    en: ({ link }) => `${link} is not a symbolic link.`,
    zh: ({ link }) => `${link} 不是符号链接。`,
  }),
  'input.link-in-ledger': entry<{ folder: string }>({
    code: 'unsafe-path',
    en: ({ folder }) => `No link inside a ledger is followed. Make ${folder} itself the link.`,
    zh: ({ folder }) => `台账内部的链接一律不跟随。请把 ${folder} 本身做成链接。`,
  }),
  'input.dangling-link': entry<{ link: string }>({
    code: 'not-found',
    en: ({ link }) => `${link} is a symbolic link that leads nowhere.`,
    zh: ({ link }) => `符号链接 ${link} 的目标不存在。`,
  }),
  'input.not-trusted': entry<{ link: string }>({
    code: 'not-found',
    en: ({ link }) => `${link} is not a trusted link.`,
    zh: ({ link }) => `${link} 不是受信任的链接。`,
  }),
  'input.link-moved': entry<{ link: string; target: string }>({
    code: 'changed',
    en: ({ link, target }) => `${link} now leads to ${target}. Nothing was changed.`,
    zh: ({ link, target }) => `${link} 现在指向 ${target}。未做任何更改。`,
  }),
  'input.owners-proposal': entry<{ id: string }>({
    code: 'forbidden',
    en: ({ id }) => `${id} is a proposal, which only the owner can approve or promote.`,
    zh: ({ id }) => `${id} 是提议，只有所有者可以批准或转为任务。`,
  }),
  'input.no-key-needed': entry({
    code: 'wrong-state',
    en: () => 'The scan uses your Claude login, which needs no key. Choose another provider in the settings first.',
    zh: () => '扫描使用你的 Claude 登录，不需要密钥。请先在设置中选择其他服务商。',
  }),
  'input.empty-key': entry({
    code: 'invalid',
    en: () => 'The key is empty.',
    zh: () => '密钥为空。',
  }),
};
