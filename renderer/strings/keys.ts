export const en = {
  keys: {
    title: 'Keyboard shortcuts',
    moving: 'Moving',
    deciding: 'On a task',
    inLists: {
      '↓ ↑': 'Move in a list',
      'J K': 'Next or previous, also while one is open',
      Enter: 'Open',
      Esc: 'Back, then hide the panel',
    },
    onTask: {
      A: 'Accept',
      I: 'Write a comment',
      'MOD+Enter': 'Send it back, answer, or add the note',
      U: 'Undo',
      S: 'Change state',
      '!': 'Set priority',
      M: 'Add a note',
      R: 'Relabel',
      D: 'Drop',
      E: 'Open in the editor',
      '.': 'All actions',
    },
  },
};

export const zh: typeof en = {
  keys: {
    title: '快捷键',
    moving: '移动',
    deciding: '任务',
    inLists: { '↓ ↑': '在列表中移动', 'J K': '下一项或上一项，打开时也可用', Enter: '打开', Esc: '返回，然后隐藏面板' },
    onTask: {
      A: '通过',
      I: '写意见',
      'MOD+Enter': '退回、答复或添加备注',
      U: '撤销',
      S: '更改状态',
      '!': '设置优先级',
      M: '添加备注',
      R: '修改名称',
      D: '放弃',
      E: '在编辑器中打开',
      '.': '全部操作',
    },
  },
};
