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
};
