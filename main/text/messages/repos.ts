import { entry } from './entry';

export const reposMessages = () => ({
  'repos.dead-link': entry<{ link: string }>({
    code: 'unsafe-path',
    en: ({ link }) => `${link} is a symbolic link that leads nowhere.`,
    zh: ({ link }) => `${link} 是符号链接，但指向的位置不存在。`,
  }),
  'repos.slug-in-several': entry<{ slug: string; roots: string[] }>({
    code: 'invalid',
    en: ({ slug, roots }) => `Several repositories have a task ${slug}: ${roots.join(', ')}. Give one as the root.`,
    zh: ({ slug, roots }) => `多个仓库都有任务 ${slug}：${roots.join('、')}。请指定其中一个作为根目录。`,
  }),
  'repos.worktree-moved': entry<{ path: string }>({
    code: 'invalid',
    en: ({ path }) =>
      `The worktree ${path} was moved without git, so its repository’s ledger cannot be found. Run "git worktree repair" in it.`,
    zh: ({ path }) =>
      `工作树 ${path} 不是用 git 移动的，因此找不到所属仓库的台账。请在其中运行 "git worktree repair"。`,
  }),
  'repos.untrusted-link': entry<{ link: string; target: string }>({
    code: 'unsafe-path',
    remedy: 'trust-link',
    en: ({ link, target }) => `${link} is a symbolic link to ${target}, and is not followed.`,
    zh: ({ link, target }) => `${link} 是指向 ${target} 的符号链接，不会被跟随。`,
  }),
});
