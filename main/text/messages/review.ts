import { entry } from './entry';

export const reviewMessages = () => ({
  'review.moved': entry<{ slug: string }>({
    code: 'changed',
    en: ({ slug }) => `The files of ${slug} have changed since they were shown. Look at its changes again first.`,
    zh: ({ slug }) => `${slug} 的文件在显示之后有了变化。请先重新查看它的改动。`,
  }),
  'review.moved-since-submitted': entry<{ slug: string }>({
    code: 'changed',
    en: ({ slug }) =>
      `The files of ${slug} have changed since it was submitted, so it stays open. The owner must see its changes as they are now: submit it again, or accept it where they are shown.`,
    zh: ({ slug }) => `${slug} 的文件在提交之后有了变化，因此任务仍未关闭。请重新提交，或在查看当前改动后再接受。`,
  }),
  'review.no-repository': entry({
    code: 'not-found',
    en: () => 'No changes can be shown, because the ledger is in no git repository.',
    zh: () => '台账不在 git 仓库中，因此无法显示改动。',
  }),
  'review.no-git': entry({
    code: 'not-found',
    en: () => 'No changes can be shown, because git is not installed.',
    zh: () => '未安装 git，因此无法显示改动。',
  }),
  'review.no-checkout': entry({
    code: 'not-found',
    en: () => 'No changes can be shown, because this machine has neither the task’s checkout nor a round of it.',
    zh: () => '本机既没有该任务的工作副本，也没有它提交过的改动，因此无法显示。',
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
