const IN_CHINESE: Partial<Record<string, string>> = {
  todo: '待办',
  doing: '进行中',
  blocked: '受阻',
  review: '待复核',
};

export const stateInChinese = (state: string | undefined): string => IN_CHINESE[state ?? ''] ?? '未知状态';
