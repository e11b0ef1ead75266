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
  'sources.more-faults': entry<{ count: number }>({
    code: 'unreadable',
    en: ({ count }) => `has more that cannot be read: ${count} not listed`,
    zh: ({ count }) => `还有 ${count} 处无法读取，未列出`,
  }),
});
