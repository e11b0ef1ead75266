import { entry } from './entry';

export const reviewMessages = () => ({
  'review.moved': entry<{ slug: string }>({
    code: 'changed',
    en: ({ slug }) => `The files of ${slug} have changed since they were shown. Look at its changes again first.`,
    zh: ({ slug }) => `${slug} 的文件在显示之后有了变化。请先重新查看它的改动。`,
  }),
  'git.failed': entry<{ command: string; complaint: string }>({
    code: 'unreadable',
    en: ({ command, complaint }) => `git ${command} failed in this checkout. ${complaint}`.trim(),
    zh: ({ command, complaint }) => `在此工作副本中运行 git ${command} 失败。${complaint}`,
  }),
  'git.another-owner': entry<{ folder: string }>({
    code: 'unreadable',
    en: ({ folder }) =>
      `Git will not read ${folder}, because another user owns it. If you trust them, add it to git’s safe.directory setting.`,
    zh: ({ folder }) =>
      `${folder} 属于另一个用户，git 拒绝读取。如果你信任对方，请把它加入 git 的 safe.directory 设置。`,
  }),
});
