import { entry } from './entry';

export const sampleMessages = () => ({
  'sample.no-git': entry({
    code: 'not-found',
    en: () => 'The sample is a git repository, and git was not found. Install git, then try again.',
    zh: () => '示例是一个 git 仓库，但未找到 git。请先安装 git，然后重试。',
  }),
  'sample.no-start': entry({
    code: 'wrong-state',
    en: () => 'This task is part of the sample, so no agent is started on it. Try this in a repository of your own.',
    zh: () => '这是示例中的任务，不会为它启动智能体。请在你自己的仓库中试用。',
  }),
  'sample.no-hand-over': entry({
    code: 'wrong-state',
    en: () => 'A message cannot pass between the sample and a real agent.',
    zh: () => '消息不能在示例和真实的智能体之间转交。',
  }),
});
