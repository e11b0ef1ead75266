import { entry } from './entry';
import { stateInChinese } from './states';

type OfTask = { slug: string };
type OfPredecessor = { predecessor: string };

const ACTIONS_IN_CHINESE = { accepted: '通过', 'sent back': '退回', answered: '答复' };

export const ledgerMessages = () => ({
  'ledger.foreign-folder': entry<{ path: string; folder: string }>({
    code: 'exists',
    en: ({ path, folder }) =>
      `${path} is not part of a ledger, so nothing was changed. Rename ${folder}, then try again.`,
    zh: ({ path, folder }) => `${path} 不属于台账，因此未做任何更改。请先重命名 ${folder}，再试一次。`,
  }),
  'ledger.work-folder-is-file': entry<{ folder: string }>({
    code: 'unsafe-path',
    en: ({ folder }) => `${folder} must be a folder. Move that file away.`,
    zh: ({ folder }) => `${folder} 必须是文件夹。请移走这个文件。`,
  }),
  'ledger.not-its-file': entry<{ path: string }>({
    code: 'unsafe-path',
    en: ({ path }) => `"${path}" is not a ledger file.`,
    zh: ({ path }) => `“${path}”不是台账文件。`,
  }),
  'ledger.too-many-tasks': entry<{ folder: string; limit: number }>({
    code: 'too-large',
    en: ({ folder, limit }) => `${folder} is over the limit of ${limit} tasks.`,
    zh: ({ folder, limit }) => `${folder} 超过了 ${limit} 个任务的上限。`,
  }),
  'ledger.full': entry<{ limit: number }>({
    code: 'too-large',
    en: ({ limit }) => `The ledger has reached the limit of ${limit} tasks.`,
    zh: ({ limit }) => `台账已达到 ${limit} 个任务的上限。`,
  }),

  'slug.malformed': entry<{ text: string }>({
    code: 'invalid',
    en: ({ text }) => `"${text}" is not a slug. Use only a-z, 0-9 and hyphens.`,
    zh: ({ text }) => `“${text}”不是有效的任务标识。只能使用小写字母、数字和连字符。`,
  }),
  'slug.leading-hyphen': entry<OfTask>({
    code: 'invalid',
    en: ({ slug }) => `A slug cannot start with a hyphen: "${slug}".`,
    zh: ({ slug }) => `任务标识不能以连字符开头：“${slug}”。`,
  }),
  'slug.device-name': entry<OfTask>({
    code: 'invalid',
    en: ({ slug }) => `"${slug}" cannot be a file name on Windows.`,
    zh: ({ slug }) => `“${slug}”在 Windows 上不能用作文件名。`,
  }),
  'slug.too-long': entry<{ limit: number }>({
    code: 'invalid',
    en: ({ limit }) => `A slug has at most ${limit} characters.`,
    zh: ({ limit }) => `任务标识最多 ${limit} 个字符。`,
  }),
  'slug.taken': entry<OfTask>({
    code: 'exists',
    en: ({ slug }) => `The task ${slug} exists. Reuse it or pick another slug.`,
    zh: ({ slug }) => `任务 ${slug} 已存在。请沿用它，或换一个标识。`,
  }),
  'slug.taken-by-closed': entry<OfTask>({
    code: 'exists',
    en: ({ slug }) => `${slug} is the slug of a closed task. Pick another.`,
    zh: ({ slug }) => `${slug} 是一个已关闭任务的标识。请换一个。`,
  }),

  'task.not-found': entry<{ slug: string; isClosed: boolean; suggestion: string | undefined }>({
    code: 'not-found',
    en: ({ slug, isClosed, suggestion }) =>
      `There is no ${isClosed ? 'closed task' : 'task'} ${slug}.${suggestion ? ` Did you mean ${suggestion}?` : ''}`,
    zh: ({ slug, isClosed, suggestion }) =>
      `找不到${isClosed ? '已关闭的' : ''}任务 ${slug}。${suggestion ? `是不是 ${suggestion}？` : ''}`,
  }),
  'task.closed': entry<OfTask>({
    code: 'wrong-state',
    en: ({ slug }) => `${slug} is closed. The owner can reopen it.`,
    zh: ({ slug }) => `${slug} 已关闭。负责人可以重新打开它。`,
  }),
  'task.not-closed': entry<OfTask>({
    code: 'wrong-state',
    en: ({ slug }) => `${slug} is not closed.`,
    zh: ({ slug }) => `${slug} 尚未关闭。`,
  }),
  'task.unreadable': entry<{ problem: string }>({
    code: 'unreadable',
    en: ({ problem }) => `${problem}. The file was left as it is.`,
    zh: ({ problem }) => `${problem}。文件保持原样。`,
  }),
  'task.faulty': entry<{ problem: string }>({
    code: 'inconsistent',
    en: ({ problem }) => `${problem}. The file was left as it is.`,
    zh: ({ problem }) => `${problem}。文件保持原样。`,
  }),
  'task.open-and-closed': entry<{ open: string; closed: string }>({
    code: 'inconsistent',
    en: ({ open, closed }) => `${open} and ${closed} both exist. Keep one, or rename the other.`,
    zh: ({ open, closed }) => `${open} 和 ${closed} 同时存在。请只保留一个，或重命名另一个。`,
  }),
  'task.changed': entry<OfTask>({
    code: 'changed',
    en: ({ slug }) => `${slug} has changed since it was shown. Look at it again first.`,
    zh: ({ slug }) => `${slug} 在显示之后有了变化。请先重新查看。`,
  }),
  'task.holder': entry<{ host: string | undefined; session: string; branch: string | undefined }>({
    en: ({ host = 'agent', session, branch }) => `${host} session ${session}${branch ? ` on ${branch}` : ''}`,
    zh: ({ host = '智能体', session, branch }) => `${branch ? `${branch} 上的 ` : ''}${host} 会话 ${session}`,
  }),
  'task.held': entry<{ slug: string; holder: string }>({
    code: 'held',
    remedy: 'take-over',
    en: ({ slug, holder }) => `${slug} is held by ${holder}, which is still live. Nothing was changed.`,
    zh: ({ slug, holder }) => `${slug} 由 ${holder} 持有，该会话仍在进行。未做任何更改。`,
  }),
  'task.no-such-criterion': entry<{ slug: string; name: string; criteria: number }>({
    code: 'not-found',
    en: ({ slug, name, criteria }) =>
      `"${name}" names no criterion of ${slug}, which has ${criteria}. They count from 1. Nothing was changed.`,
    zh: ({ slug, name, criteria }) =>
      `“${name}”不是 ${slug} 的验收标准：它共有 ${criteria} 条，从 1 开始编号。未做任何更改。`,
  }),
  'task.not-in-state': entry<{ slug: string; state: string | undefined; expected: string }>({
    code: 'wrong-state',
    en: ({ slug, state = 'in no known state', expected }) =>
      `${slug} is ${state}, not ${expected}. Nothing was changed.`,
    zh: ({ slug, state, expected }) =>
      `${slug} 现在是“${stateInChinese(state)}”，不是“${stateInChinese(expected)}”。未做任何更改。`,
  }),
  'task.wrong-state-for': entry<{
    slug: string;
    state: string | undefined;
    expected: string;
    action: keyof typeof ACTIONS_IN_CHINESE;
  }>({
    code: 'wrong-state',
    en: ({ slug, state = '', expected, action }) => `${slug} is ${state}. Only a task in ${expected} can be ${action}.`,
    zh: ({ slug, state, expected, action }) =>
      `${slug} 现在是“${stateInChinese(state)}”。只有“${stateInChinese(expected)}”的任务才能${ACTIONS_IN_CHINESE[action]}。`,
  }),
  'task.nothing-to-edit': entry<{ fields: readonly string[] }>({
    code: 'invalid',
    en: ({ fields }) => `Nothing to edit. Give one of ${fields.join(', ')}.`,
    zh: ({ fields }) => `没有要修改的内容。请给出 ${fields.join('、')} 之一。`,
  }),
  'task.no-such-item': entry<{ slug: string; items: number; list: string }>({
    code: 'not-found',
    en: ({ slug, items, list }) => `${slug} has only ${items} items in its ${list}.`,
    zh: ({ slug, items, list }) => `${slug} 的${list === 'criteria' ? '验收标准' : '子项'}只有 ${items} 条。`,
  }),
  'task.state-needs-slug': entry({
    code: 'invalid',
    en: () => 'A note that changes a state needs the slug of its task.',
    zh: () => '要改变状态的记录必须给出任务标识。',
  }),
  'task.protected': entry<{ slug: string; why: string }>({
    code: 'forbidden',
    en: ({ slug, why }) => `${slug} ${why}, so only the owner can remove it.`,
    zh: ({ slug, why }) => `${slug} ${why}，只有负责人能删除它。`,
  }),
  'task.is-in-review': entry({ en: () => 'is in review', zh: () => '正在等待复核' }),
  'task.was-in-review': entry({ en: () => 'has been in review', zh: () => '曾提交复核' }),
  'task.was-reopened': entry({ en: () => 'was reopened', zh: () => '曾被重新打开' }),
  'task.has-owners-words': entry({ en: () => 'holds the owner’s words', zh: () => '含有负责人写的内容' }),
  'task.is-closed': entry({ en: () => 'is closed', zh: () => '已关闭' }),

  'undo.expired': entry({
    code: 'not-found',
    en: () => 'That can no longer be undone. Reopen the task instead.',
    zh: () => '已经无法撤销。请改为重新打开该任务。',
  }),
  'undo.changed': entry<OfTask>({
    code: 'changed',
    en: ({ slug }) => `${slug} has changed since, so nothing was undone.`,
    zh: ({ slug }) => `${slug} 此后有了变化，因此没有撤销。`,
  }),

  'dependency.empty': entry({
    code: 'invalid',
    en: () => 'depends_on is empty. Name a predecessor or leave it out.',
    zh: () => '前置任务列表是空的。请给出前置任务，或不填此项。',
  }),
  'dependency.cause-alone': entry({
    code: 'invalid',
    en: () => 'blocker_cause "dependency" needs depends_on.',
    zh: () => '因前置任务受阻时，必须给出前置任务。',
  }),
  'dependency.own': entry<OfPredecessor>({
    code: 'dependency',
    en: ({ predecessor }) => `${predecessor} cannot depend on itself.`,
    zh: ({ predecessor }) => `${predecessor} 不能依赖它自己。`,
  }),
  'dependency.repeated': entry<OfPredecessor>({
    code: 'dependency',
    en: ({ predecessor }) => `${predecessor} is listed twice in depends_on.`,
    zh: ({ predecessor }) => `前置任务 ${predecessor} 被列出了两次。`,
  }),
  'dependency.missing': entry<OfPredecessor>({
    code: 'dependency',
    en: ({ predecessor }) => `The predecessor ${predecessor} does not exist. Add it first.`,
    zh: ({ predecessor }) => `前置任务 ${predecessor} 不存在。请先添加它。`,
  }),
  'dependency.dropped': entry<OfPredecessor>({
    code: 'dependency',
    en: ({ predecessor }) => `The predecessor ${predecessor} was dropped, so it will never complete.`,
    zh: ({ predecessor }) => `前置任务 ${predecessor} 已被放弃，不会再完成。`,
  }),
  'dependency.cycle': entry<{ cycle: readonly string[] }>({
    code: 'dependency',
    en: ({ cycle }) => `That would make a cycle: ${cycle.join(' → ')}.`,
    zh: ({ cycle }) => `这会形成循环依赖：${cycle.join(' → ')}。`,
  }),
  'dependency.still-open': entry<{ slug: string; open: readonly string[] }>({
    code: 'dependency',
    remedy: 'edit-dependencies',
    en: ({ slug, open }) => `${slug} still waits for ${open.join(', ')}. Complete that first.`,
    zh: ({ slug, open }) => `${slug} 仍在等待 ${open.join('、')}。请先完成前置任务。`,
  }),
  'dependency.none-unfinished': entry<OfTask>({
    code: 'dependency',
    remedy: 'edit-dependencies',
    en: ({ slug }) => `${slug} has no unfinished predecessor to wait for, so the cause must be "manual".`,
    zh: ({ slug }) => `${slug} 没有未完成的前置任务可等待，只能手动设为受阻。`,
  }),

  'context.bad-cursor': entry({
    code: 'invalid',
    en: () => 'That is not a cursor. Leave it out to start again.',
    zh: () => '这不是有效的游标。不带游标即可从头开始。',
  }),
  'context.old-cursor': entry({
    code: 'changed',
    en: () => 'The tasks have changed since that cursor. Start again without it.',
    zh: () => '取得该游标之后，任务有了变化。请不带游标从头开始。',
  }),
  'context.bad-status': entry<{ states: readonly string[] }>({
    code: 'invalid',
    en: ({ states }) => `The status must be one of ${states.join(', ')}.`,
    zh: ({ states }) => `状态必须是 ${states.join('、')} 之一。`,
  }),
  'context.needs-slug': entry({
    code: 'invalid',
    en: () => 'The action "task" needs a slug.',
    zh: () => '读取任务时必须给出任务标识。',
  }),
  'context.needs-ref': entry({
    code: 'invalid',
    en: () => 'The action "log" needs a ref, such as #12.',
    zh: () => '读取日志时必须给出编号，例如 #12。',
  }),
  'context.no-section': entry<{ section: string; known: string }>({
    code: 'not-found',
    en: ({ section, known }) => `There is no section "${section}". The task has: ${known}.`,
    zh: ({ section, known }) => `没有“${section}”这一节。该任务有：${known}。`,
  }),
  'context.no-checkpoint': entry({
    code: 'not-found',
    en: () => 'No checkpoint has been written.',
    zh: () => '还没有写过检查点。',
  }),
  'context.no-entry': entry<{ ref: string }>({
    code: 'not-found',
    en: ({ ref }) => `The log has no entry ${ref}.`,
    zh: ({ ref }) => `日志中没有条目 ${ref}。`,
  }),
});
