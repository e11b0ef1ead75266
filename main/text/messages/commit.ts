import { entry } from './entry';

/** Committing a ledger to git. */
export const commitMessages = () => ({
  'commit.usual-message': entry({
    en: () => 'Update the ledger',
    zh: () => '更新台账',
  }),
  'commit.nothing': entry({
    en: () => 'Nothing to commit: the ledger has not changed since the last commit.',
    zh: () => '没有可提交的内容：台账自上次提交后没有改动。',
  }),
  'commit.no-repository': entry<{ path: string }>({
    code: 'not-found',
    en: ({ path }) => `${path} is not in a git repository.`,
    zh: ({ path }) => `${path} 不在 git 仓库中。`,
  }),
  'commit.no-git': entry({
    code: 'not-found',
    en: () => 'Git is not installed.',
    zh: () => '没有安装 git。',
  }),
  'commit.ignored': entry<{ path: string }>({
    code: 'wrong-state',
    en: ({ path }) => `Git ignores ${path}, so the ledger cannot be committed whole. Remove the rule that ignores it.`,
    zh: ({ path }) => `git 忽略了 ${path}，因此无法完整提交台账。请删除对应的忽略规则。`,
  }),
  'commit.no-identity': entry({
    code: 'wrong-state',
    en: () => 'Git does not know who you are. Set user.name and user.email in its config.',
    zh: () => 'git 不知道你是谁。请在它的配置中设置 user.name 和 user.email。',
  }),
  'commit.unfinished': entry<{ command: string }>({
    code: 'wrong-state',
    en: ({ command }) => `A git ${command} is in progress in the ledger’s checkout. Finish or abort it first.`,
    zh: ({ command }) => `台账所在的工作副本正在进行 git ${command}。请先完成或中止它。`,
  }),
  'commit.detached': entry({
    code: 'wrong-state',
    en: () => 'The ledger’s checkout is on no branch, where a commit is easily lost. Switch to a branch first.',
    zh: () => '台账所在的工作副本不在任何分支上，提交容易丢失。请先切换到一个分支。',
  }),
  'commit.branch-changed': entry({
    code: 'changed',
    en: () => 'The checkout changed its branch meanwhile, so nothing was committed.',
    zh: () => '工作副本刚刚切换了分支，因此没有提交。',
  }),
  'commit.conflict': entry<{ path: string; line: number }>({
    code: 'inconsistent',
    remedy: 'repair',
    en: ({ path, line }) => `${path}:${line} has git conflict markers, so nothing was committed.`,
    zh: ({ path, line }) => `${path}:${line} 含有合并冲突标记，因此没有提交。`,
  }),
  'commit.filtered': entry<{ path: string; filter: string }>({
    code: 'forbidden',
    en: ({ path, filter }) =>
      `Git passes ${path} through the filter "${filter}", which Ledgerbar does not run. Commit the ledger with git itself.`,
    zh: ({ path, filter }) =>
      `git 会用过滤器“${filter}”处理 ${path}，而 Ledgerbar 不运行过滤器。请直接用 git 提交台账。`,
  }),
  'commit.foreign-git-folder': entry<{ path: string }>({
    code: 'unsafe-path',
    en: ({ path }) =>
      `The .git in ${path} leads to a repository that does not name this folder as its checkout. Commit the ledger with git itself.`,
    zh: ({ path }) => `${path} 中的 .git 指向的仓库并未把这个文件夹登记为工作副本。请直接用 git 提交台账。`,
  }),
  'commit.git-busy': entry<{ lock: string }>({
    code: 'locked',
    en: ({ lock }) =>
      `Git is busy in this checkout, so nothing was committed. Try again, or delete ${lock} if no git is running.`,
    zh: ({ lock }) => `git 正在使用这个工作副本，因此没有提交。请重试；如果没有 git 在运行，请删除 ${lock}。`,
  }),
  'commit.failed': entry<{ detail: string }>({
    code: 'write-failed',
    en: ({ detail }) => `Git failed, and nothing was committed: ${detail}`,
    zh: ({ detail }) => `git 出错，没有提交：${detail}`,
  }),
});
