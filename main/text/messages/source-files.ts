import { entry } from './entry';

/** Words that follow the name of another tool's task file, or of a line in it. */
export const sourceFileMessages = () => ({
  'sources.is-outside': entry({ code: 'unsafe-path', en: () => 'is outside the repository', zh: () => '不在仓库之内' }),
  'sources.too-many-plans': entry<{ limit: number }>({
    code: 'too-large',
    en: ({ limit }) => `holds more than ${limit} plans. Those past the limit are not read`,
    zh: ({ limit }) => `包含超过 ${limit} 个计划，超出的部分未读取`,
  }),
  'sources.too-many-items': entry<{ limit: number }>({
    code: 'too-large',
    en: ({ limit }) => `is over the limit of ${limit} items`,
    zh: ({ limit }) => `超过了 ${limit} 个条目的上限`,
  }),
  'sources.too-deep': entry<{ limit: number }>({
    code: 'too-large',
    en: ({ limit }) => `is nested more than ${limit} deep, so items from there on may be missing`,
    zh: ({ limit }) => `嵌套超过 ${limit} 层，其后的条目可能缺失`,
  }),
  'sources.long-front-matter': entry<{ limit: number }>({
    code: 'too-large',
    en: ({ limit }) => `has front matter over the limit of ${limit} characters`,
    zh: ({ limit }) => `的 front matter 超过了 ${limit} 个字符的上限`,
  }),
  'sources.open-block': entry({
    code: 'unreadable',
    en: () => 'opens a code fence or a comment that is never closed, which hides the checkboxes below it',
    zh: () => '的代码块或注释没有结束，其后的复选框因此未读取',
  }),
  'sources.not-json': entry({ code: 'unreadable', en: () => 'is not valid JSON', zh: () => '不是有效的 JSON' }),
  'sources.not-yaml': entry<{ line: number }>({
    code: 'unreadable',
    en: ({ line }) => `has front matter that is not valid YAML, at line ${line}`,
    zh: ({ line }) => `的 front matter 不是有效的 YAML（第 ${line} 行）`,
  }),
  'sources.not-a-task': entry({
    code: 'unreadable',
    en: () => 'is not a task with an id and a title',
    zh: () => '不是带有 id 和标题的任务',
  }),
  'sources.no-task-list': entry({ code: 'unreadable', en: () => 'has no list of tasks', zh: () => '没有任务列表' }),
  'sources.has-bad-part': entry<{ place: string; cause: string }>({
    code: 'unreadable',
    en: ({ place, cause }) => `has an entry, ${place}, that ${cause}`,
    zh: ({ place, cause }) => `中的 ${place} ${cause}`,
  }),
  'sources.more-faults': entry<{ count: number }>({
    code: 'unreadable',
    en: ({ count }) => `has more that cannot be read: ${count} not listed`,
    zh: ({ count }) => `还有 ${count} 处无法读取，未列出`,
  }),
});
