export const en = {
  button: 'Start',
  command: 'Start an agent on it…',
  title: 'Who starts it?',
  idle: 'Give it to an idle agent',
  here: (branch: string | undefined) => (branch ? `New agent on ${branch}` : 'New agent in this folder'),
  inWorktree: 'New agent in a new worktree',
  worktree: 'new worktree',
  yourself: 'In a terminal of your own',
  noHost: 'No agent was found to open here',
  copy: 'Copy the command',
  given: (host: string) => `Given to ${host}. Waking it.`,
  makingWorktree: 'Making the worktree…',
  opening: (host: string, branch: string | undefined) =>
    `Opening ${host} in your terminal${branch ? `, on the new branch ${branch}` : ''}.`,
};

export const zh: typeof en = {
  button: '开始',
  command: '让智能体开始…',
  title: '由谁开始？',
  idle: '交给空闲的智能体',
  here: (branch) => (branch ? `在 ${branch} 上新开智能体` : '在这个文件夹中新开智能体'),
  inWorktree: '在新工作树中新开智能体',
  worktree: '新工作树',
  yourself: '在你自己的终端中',
  noHost: '未找到可在这里打开的智能体',
  copy: '复制命令',
  given: (host) => `已交给 ${host}，正在唤醒它。`,
  makingWorktree: '正在创建工作树…',
  opening: (host, branch) => `正在你的终端中打开 ${host}${branch ? `，新分支为 ${branch}` : ''}。`,
};
