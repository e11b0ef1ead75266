export const en = {
  notice: 'The sample’s tasks and agents are made up.',
  making: 'Making the sample…',
  remove: 'Remove the sample',
  removed: 'Removed the sample and its files',
};

export const zh: typeof en = {
  notice: '示例（sample）中的任务和智能体都是虚构的。',
  making: '正在生成示例…',
  remove: '移除示例',
  removed: '已移除示例及其文件',
};
