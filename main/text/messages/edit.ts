import { entry } from './entry';

const PARTS = {
  title: { en: 'title', zh: '标题' },
  goal: { en: 'goal', zh: '目标' },
  criteria: { en: 'criteria', zh: '验收标准' },
  subtasks: { en: 'subtasks', zh: '子项' },
  priority: { en: 'priority', zh: '优先级' },
  depends_on: { en: 'predecessors', zh: '前置任务' },
};

export const editMessages = () => ({
  'edit.part-changed': entry<{ slug: string; part: keyof typeof PARTS; theirs: string; yours: string }>({
    code: 'changed',
    en: ({ slug, part, theirs, yours }) =>
      `Not saved: the ${PARTS[part].en} of ${slug} changed meanwhile.\n\nNow:\n${theirs}\n\nYours:\n${yours}`,
    zh: ({ slug, part, theirs, yours }) =>
      `未保存：${slug} 的${PARTS[part].zh}在此期间有了变化。\n\n现在是：\n${theirs}\n\n你写的是：\n${yours}`,
  }),
  'edit.title-twice': entry({
    code: 'invalid',
    en: () => 'The first line of a brief is the title, so give no other title with it.',
    zh: () => '任务说明的第一行就是标题，请不要另外给出标题。',
  }),
});
