export const en = {
  parts: {
    title: 'Title',
    goal: 'Goal',
    criteria: 'Acceptance criteria',
    subtasks: 'Subtasks',
    depends_on: 'Waits for',
  },
  edit: (part: string) => `Edit: ${part}`,
  add: (part: string) => `Add: ${part}`,
  addKey: (modifier: string) => `${modifier}Enter adds it`,
  listHint: 'One to a line',
  priority: 'Priority',
  findTask: 'Waits for…',
  stopWaiting: (label: string) => `Do not wait for ${label}`,
  collided: 'Not saved: this changed while you were editing. It now reads:',
  nothing: '(empty)',
  yours: 'Yours',
  keepTheirs: 'Keep theirs',
  saveMine: 'Save mine',
  discarded: 'Edit discarded',
  understood: (hasGoal: boolean, criteria: number) =>
    ['Title', hasGoal && 'goal', criteria > 0 && `${criteria} ${criteria === 1 ? 'criterion' : 'criteria'}`]
      .filter(Boolean)
      .join(', '),
};

export const zh: typeof en = {
  parts: { title: '标题', goal: '目标', criteria: '验收标准', subtasks: '子项', depends_on: '前置任务' },
  edit: (part) => `编辑${part}`,
  add: (part) => `添加${part}`,
  addKey: (modifier) => `按 ${modifier}Enter 添加`,
  listHint: '每行一项',
  priority: '优先级',
  findTask: '前置任务…',
  stopWaiting: (label) => `不再等待 ${label}`,
  collided: '未保存：这部分在你编辑期间有了变化。现在是：',
  nothing: '（空）',
  yours: '你写的',
  keepTheirs: '保留对方的',
  saveMine: '保存我的',
  discarded: '已放弃修改',
  understood: (hasGoal, criteria) =>
    ['标题', hasGoal && '目标', criteria > 0 && `${criteria} 条验收标准`].filter(Boolean).join('、'),
};
