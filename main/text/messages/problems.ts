import { entry } from './entry';
import { stateInChinese } from './states';

/** What is wrong with a ledger's file, as words that follow its name, and what a repair does about it. */
export const problemsMessages = () => ({
  'problem.at': entry<{ file: string; line: number; cause: string }>({
    en: ({ file, line, cause }) => `${file}:${line} ${cause}`,
    zh: ({ file, line, cause }) => `${file}:${line} ${cause}`,
  }),

  'problem.missing': entry({ en: () => 'is missing', zh: () => '不存在' }),
  'problem.empty': entry({ en: () => 'is empty', zh: () => '是空的' }),
  'problem.conflict': entry({ en: () => 'has git conflict markers', zh: () => '含有合并冲突标记' }),
  'problem.no-front-matter': entry({
    en: () => 'has no front matter between two "---" lines',
    zh: () => '缺少位于两行“---”之间的文件头',
  }),
  'problem.unknown-state': entry<{ status: string | undefined; states: readonly string[] }>({
    en: ({ status, states }) =>
      `${status ? `has the status "${status}"` : 'has no status'}; it must be one of ${states.join(', ')}`,
    zh: ({ status, states }) => `${status ? `的状态是“${status}”` : '没有状态'}；应为“${states.join('”“')}”之一`,
  }),
  'problem.unknown-priority': entry<{ word: string; priorities: readonly string[] }>({
    en: ({ word, priorities }) =>
      `has the priority "${word}", which reads as normal; use one of ${priorities.join(', ')}`,
    zh: ({ word, priorities }) => `的优先级“${word}”会被当作“普通”；应为“${priorities.join('”“')}”之一`,
  }),
  'problem.bad-name': entry({
    en: () => 'is not read as a task; name it with letters, digits and hyphens, and end it in ".md"',
    zh: () => '不会被当作任务读取；请只用字母、数字和连字符命名，并以“.md”结尾',
  }),

  'problem.bad-row': entry({ en: () => 'is not a valid row', zh: () => '不是有效的任务行' }),
  'problem.repeated-row': entry<{ slug: string }>({
    en: ({ slug }) => `lists ${slug} twice`,
    zh: ({ slug }) => `重复列出了 ${slug}`,
  }),
  'problem.no-file': entry<{ slug: string }>({
    en: ({ slug }) => `lists ${slug}, but tasks/${slug}.md does not exist`,
    zh: ({ slug }) => `列出了 ${slug}，但 tasks/${slug}.md 不存在`,
  }),
  'problem.wrong-state': entry<{ slug: string; listed: string; actual: string }>({
    en: ({ slug, listed, actual }) => `says ${slug} is ${listed}, but its file says ${actual}`,
    zh: ({ slug, listed, actual }) =>
      `把 ${slug} 记为“${stateInChinese(listed)}”，但任务文件里是“${stateInChinese(actual)}”`,
  }),
  'problem.no-row': entry<{ view: string }>({
    en: ({ view }) => `is not listed in ${view}`,
    zh: ({ view }) => `没有列在 ${view} 中`,
  }),

  'problem.active-and-archived': entry<{ archive: string }>({
    en: ({ archive }) => `is active, but ${archive} exists too`,
    zh: ({ archive }) => `尚未关闭，但 ${archive} 也存在`,
  }),
  'problem.no-record': entry({ en: () => 'has no delivery record', zh: () => '没有交付记录' }),
  'problem.no-signoff': entry({ en: () => 'has no sign-off', zh: () => '没有签收' }),
  'problem.unfinished': entry({ en: () => 'records a half-finished operation', zh: () => '记录了一次未完成的操作' }),

  'problem.dependency': entry<{ breach: string }>({
    en: ({ breach }) => `${breach}; edit its depends_on`,
    zh: ({ breach }) => `${breach}；请修改它的“depends_on”`,
  }),
  'problem.no-predecessor': entry({
    en: () => 'has the cause "dependency" but no depends_on',
    zh: () => '因前置任务受阻，却没有列出前置任务',
  }),
  'problem.own-predecessor': entry<{ predecessor: string }>({ en: () => 'depends on itself', zh: () => '依赖它自己' }),
  'problem.repeated-predecessor': entry<{ predecessor: string }>({
    en: ({ predecessor }) => `lists ${predecessor} twice in depends_on`,
    zh: ({ predecessor }) => `重复列出了前置任务 ${predecessor}`,
  }),
  'problem.missing-predecessor': entry<{ predecessor: string }>({
    en: ({ predecessor }) => `depends on ${predecessor}, which does not exist`,
    zh: ({ predecessor }) => `依赖的 ${predecessor} 不存在`,
  }),
  'problem.dropped-predecessor': entry<{ predecessor: string }>({
    en: ({ predecessor }) => `depends on ${predecessor}, which was dropped`,
    zh: ({ predecessor }) => `依赖的 ${predecessor} 已被放弃`,
  }),
  'problem.cycle': entry<{ cycle: readonly string[] }>({
    en: ({ cycle }) => `is in a cycle: ${cycle.join(' → ')}`,
    zh: ({ cycle }) => `处在循环依赖中：${cycle.join(' → ')}`,
  }),
  'problem.unreleased': entry({
    en: () => 'is blocked, but all its predecessors are completed',
    zh: () => '仍处于受阻状态，但前置任务都已完成',
  }),

  'conflict.checked-out': entry<{ name: string }>({
    en: ({ name }) => `Already in the checkout${name && ` (${name})`}`,
    zh: ({ name }) => `工作副本中原有的${name && `（${name}）`}`,
  }),
  'conflict.incoming': entry<{ name: string }>({
    en: ({ name }) => `Coming in${name && ` (${name})`}`,
    zh: ({ name }) => `正在并入的${name && `（${name}）`}`,
  }),
  'conflict.closed': entry<{ file: string }>({
    en: ({ file }) => `Closed (${file})`,
    zh: ({ file }) => `已关闭（${file}）`,
  }),
  'conflict.open': entry<{ file: string }>({
    en: ({ file }) => `Still open (${file})`,
    zh: ({ file }) => `未关闭（${file}）`,
  }),
  'conflict.choose-lines': entry({
    en: () => 'Keep the lines that are right, and delete the rest with the markers.',
    zh: () => '请保留正确的行，删除其余的行和冲突标记。',
  }),
  'conflict.choose-file': entry({
    en: () => 'Keep one of the two files, copy into it what you need, and delete the other.',
    zh: () => '请保留其中一个文件，把需要的内容复制进去，再删除另一个。',
  }),

  'repair.merge': entry({
    en: () => 'Keep the notes of both sides, in time order',
    zh: () => '按时间顺序保留双方的进度记录',
  }),
  'repair.stay-closed': entry({
    en: () => 'Remove the open copy, whose notes go to the closed task',
    zh: () => '删除未关闭的副本，其进度记录并入已关闭的任务',
  }),
  'repair.view': entry({ en: () => 'Rebuild the rows from the task files', zh: () => '按任务文件重建各行' }),
  'repair.checkpoint': entry({
    en: () => 'Keep the newer checkpoint and log the other',
    zh: () => '保留较新的检查点，另一个记入日志',
  }),
  'repair.log': entry({
    en: () => 'Record the repair, and keep any text that has no other home',
    zh: () => '记录这次修复，并保存别处没有的文字',
  }),
  'repair.release': entry({
    en: () => 'Release it, as all its predecessors are completed',
    zh: () => '前置任务都已完成，解除阻塞',
  }),
  'repair.unfinished': entry({ en: () => 'Settle the half-finished operation', zh: () => '了结未完成的操作' }),
});
