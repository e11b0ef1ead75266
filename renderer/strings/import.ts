export const en = {
  from: 'From',
  open: 'Open the file that this task came from',
};

export const zh: typeof en = {
  from: '来自',
  open: '打开这个任务的来源文件',
};
