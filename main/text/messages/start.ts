import { listOf } from '../format';
import { entry } from './entry';

export const startMessages = () => ({
  'start.held': entry<{ slug: string; holder: string }>({
    code: 'held',
    en: ({ slug, holder }) =>
      `${slug} is held by ${holder}, which is still live. Write to that agent, or end it first.`,
    zh: ({ slug, holder }) => `${slug} 由 ${holder} 持有，该会话仍在进行。请给它发消息，或先结束它。`,
  }),
  'start.in-review': entry<{ slug: string }>({
    code: 'wrong-state',
    en: ({ slug }) => `${slug} is in review. Send it back if it needs more work.`,
    zh: ({ slug }) => `${slug} 正在等待审阅。如果还需修改，请先退回。`,
  }),
  'start.not-idle': entry({
    code: 'wrong-state',
    en: () => 'That agent is no longer idle in this repository. Choose another.',
    zh: () => '该智能体已不在这个仓库中空闲等待，请另选一个。',
  }),
  'start.opening': entry<{ slug: string }>({
    code: 'wrong-state',
    en: ({ slug }) => `An agent has just been started on ${slug}.`,
    zh: ({ slug }) => `刚刚已为 ${slug} 启动了智能体。`,
  }),
  'start.no-host': entry<{ programs: readonly string[] }>({
    code: 'not-found',
    en: ({ programs }) => `No agent was found to start. PATH has none of these: ${programs.join(', ')}.`,
    zh: ({ programs }) => `未找到可以启动的智能体：PATH 中没有 ${listOf(programs, 'zh')}。`,
  }),
  'start.host-cannot': entry<{ name: string; choices: readonly string[] }>({
    code: 'invalid',
    en: ({ name, choices }) => `${name} cannot be opened on a task. These can: ${choices.join(', ')}.`,
    zh: ({ name, choices }) => `无法直接用 ${name} 打开任务。可用的有：${choices.join('、')}。`,
  }),
  'start.did-not-run': entry<{ program: string; cause: string }>({
    code: 'not-found',
    en: ({ program, cause }) => `${program} could not be run: ${cause}`,
    zh: ({ program, cause }) => `无法运行 ${program}：${cause}`,
  }),
  'start.no-git': entry({
    code: 'not-found',
    en: () => 'Git was not found, so no worktree can be made.',
    zh: () => '未找到 git，无法创建工作树。',
  }),
  'start.no-repository': entry<{ folder: string }>({
    code: 'not-found',
    en: ({ folder }) => `${folder} is not in a git repository, so no worktree can be made.`,
    zh: ({ folder }) => `${folder} 不在 git 仓库中，无法创建工作树。`,
  }),
  'start.no-commit': entry({
    code: 'wrong-state',
    en: () => 'This repository has no commit yet to make a worktree from.',
    zh: () => '这个仓库还没有提交，无法创建工作树。',
  }),
  'start.folder-not-committed': entry<{ folder: string }>({
    code: 'wrong-state',
    en: ({ folder }) => `Nothing in ${folder} is committed, so a new worktree would not have that folder.`,
    zh: ({ folder }) => `${folder} 中没有已提交的内容，新的工作树里不会有这个文件夹。`,
  }),
});
