export const en = {
  notice: 'The sample’s work is made up.',
  making: 'Making the sample…',
  remove: 'Remove the sample',
  removed: 'Removed the sample and its files',
};

export const zh: typeof en = {
  notice: '示例（sample）内容纯属虚构。',
  making: '正在生成示例…',
  remove: '移除示例',
  removed: '已移除示例及其文件',
};
