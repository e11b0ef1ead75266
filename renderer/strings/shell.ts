export const en = {
  allRepositories: 'All repositories',
  hide: 'Hide the panel',
  quit: 'Quit Ledgerbar',
  pinPanel: 'Keep on top',
  unpinPanel: 'Stop keeping on top',
  search: 'Search',
  searchEverything: 'Search tasks, repositories and commands',
  noMatches: 'No matches',
  commands: 'Commands',
  found: { task: 'Tasks', closed: 'Closed tasks', log: 'Log', parked: 'Parked', memory: 'Memory' },
  nothingOpen: 'Nothing open',
  nothingOpenBody: 'Choose something in the list. Press ? for the keys.',
};

export const zh: typeof en = {
  allRepositories: '所有仓库',
  hide: '隐藏面板',
  quit: '退出 Ledgerbar',
  pinPanel: '置顶',
  unpinPanel: '取消置顶',
  search: '搜索',
  searchEverything: '搜索任务、仓库和命令',
  noMatches: '没有匹配项',
  commands: '命令',
  found: { task: '任务', closed: '已关闭的任务', log: '日志', parked: '搁置', memory: '记忆' },
  nothingOpen: '尚未打开任何内容',
  nothingOpenBody: '在列表中选择一项。按 ? 查看快捷键。',
};
