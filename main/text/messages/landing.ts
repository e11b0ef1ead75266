import { entry } from './entry';

const USES = {
  changes: { en: 'it has files that are not committed', zh: '其中有未提交的文件' },
  commits: { en: 'it has commits that are on no branch', zh: '其中有不在任何分支上的提交' },
  session: { en: 'an agent’s session is open in it', zh: '其中还有智能体会话' },
  task: { en: 'another task in it is open or has not landed', zh: '其中还有未关闭或未合入的任务' },
  ledger: { en: 'it keeps the repository’s ledger', zh: '仓库的台账保存在其中' },
  worktree: { en: 'another worktree is inside it', zh: '其中还有另一个工作树' },
  locked: { en: 'it is locked', zh: '它已被锁定' },
  ignored: { en: 'it has ignored files that were not shown', zh: '其中有尚未显示过的被忽略文件' },
};

export type WorktreeUse = keyof typeof USES;

export const landingMessages = () => ({
  'landing.unknown': entry<{ slug: string }>({
    code: 'not-found',
    en: ({ slug }) => `This machine has no accepted changes of ${slug}.`,
    zh: ({ slug }) => `本机没有 ${slug} 已通过的改动。`,
  }),
  'landing.landed': entry<{ slug: string }>({
    code: 'changed',
    en: ({ slug }) => `${slug} has already landed.`,
    zh: ({ slug }) => `${slug} 已经合入。`,
  }),
  'landing.not-landed': entry<{ slug: string }>({
    code: 'invalid',
    en: ({ slug }) => `${slug} has not landed, so its worktree stays.`,
    zh: ({ slug }) => `${slug} 尚未合入，因此保留它的工作树。`,
  }),
  'landing.no-worktree': entry<{ slug: string }>({
    code: 'not-found',
    en: ({ slug }) => `${slug} has no worktree to remove.`,
    zh: ({ slug }) => `${slug} 没有可移除的工作树。`,
  }),
  'landing.worktree-in-use': entry<{ path: string; use: WorktreeUse }>({
    code: 'changed',
    en: ({ path, use }) => `The worktree ${path} stays, because ${USES[use].en}.`,
    zh: ({ path, use }) => `工作树 ${path} 未移除，因为${USES[use].zh}。`,
  }),
});
