import { count } from '../../main/text/format';

export const en = {
  group: 'Plans and trackers',
  finishedGroup: 'Finished plans',
  checklist: 'Checklist',
  progress: (done: number, total: number) => `${done} of ${count(total, 'item')} done`,
  allTicked: 'all ticked, not archived',
  waits: 'Waits for a person',
  optional: 'Optional',
  track: 'Track',
  trackPlan: 'Track plan',
  nowTracked: (title: string, lost: number) =>
    `Now a task: “${title}”${lost > 0 ? `. It does not wait for ${count(lost, 'item')} that it depends on there.` : ''}`,
  tracked: 'Tracked',
  open: 'Open',
  openInEditor: 'Open in editor',
  dismiss: 'Dismiss',
  dismissed: (title: string) => `Dismissed “${title}”`,
  noItems: 'No items',
  noItemsBody: 'There is nothing in it to tick.',
  gone: 'This plan or tracker is gone',
};

export const zh: typeof en = {
  group: '计划与跟踪器',
  finishedGroup: '已完成的计划',
  checklist: '清单',
  progress: (done, total) => `共 ${total} 项，已完成 ${done} 项`,
  allTicked: '已全部勾选，尚未归档',
  waits: '等待人工处理',
  optional: '可选',
  track: '跟踪',
  trackPlan: '跟踪计划',
  nowTracked: (title, lost) => `已成为任务：“${title}”${lost > 0 ? `。它不会等待原先依赖的 ${lost} 个条目。` : ''}`,
  tracked: '已跟踪',
  open: '打开',
  openInEditor: '在编辑器中打开',
  dismiss: '忽略',
  dismissed: (title) => `已忽略“${title}”`,
  noItems: '没有条目',
  noItemsBody: '其中没有可勾选的内容。',
  gone: '这个计划或跟踪器已不存在',
};
