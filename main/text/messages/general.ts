import { entry } from './entry';

export const generalMessages = () => ({
  /** `detail` is the system's own text. */
  unexpected: entry<{ detail: string }>({
    code: 'error',
    en: ({ detail }) => detail,
    zh: ({ detail }) => `出现意外错误（${detail}）`,
  }),
  declined: entry({ code: 'forbidden', en: () => 'Nothing was changed.', zh: () => '未做任何更改。' }),
});
