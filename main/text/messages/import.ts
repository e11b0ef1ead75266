import { entry } from './entry';

export const importMessages = () => ({
  'import.outside': entry<{ path: string; root: string }>({
    code: 'invalid',
    en: ({ path, root }) => `${path} is outside ${root}. A task's source has to be in its own project.`,
    zh: ({ path, root }) => `${path} 不在 ${root} 之内。任务的来源必须位于它所属的项目中。`,
  }),
  'import.no-source': entry<{ path: string }>({
    code: 'not-found',
    en: ({ path }) =>
      `${path} is not a Markdown checklist, and holds no tasks of OpenSpec, Kiro, spec-kit, beads, Task Master or Backlog.md.`,
    zh: ({ path }) =>
      `${path} 不是 Markdown 清单，其中也没有 OpenSpec、Kiro、spec-kit、beads、Task Master 或 Backlog.md 的任务。`,
  }),
  'import.no-such-item': entry<{ path: string; id: string }>({
    code: 'not-found',
    en: ({ path, id }) => `${path} has no item ${id}. It may have been reworded or removed.`,
    zh: ({ path, id }) => `${path} 中没有条目 ${id}，它可能已被改写或删除。`,
  }),
  'import.not-a-plan': entry<{ path: string }>({
    code: 'invalid',
    en: ({ path }) => `${path} holds separate tasks. Track one of them, or import them all.`,
    zh: ({ path }) => `${path} 中是多个独立的任务。请跟踪其中一个，或全部导入。`,
  }),
  'import.nothing-to-track': entry<{ path: string }>({
    code: 'wrong-state',
    en: ({ path }) => `${path} has no open box left to track.`,
    zh: ({ path }) => `${path} 中没有可以跟踪的未完成项。`,
  }),
  'import.changed': entry({
    code: 'changed',
    en: () => 'The files changed after the preview, so nothing was imported. Try again.',
    zh: () => '预览之后文件发生了变化，因此没有导入任何内容。请重试。',
  }),
});
