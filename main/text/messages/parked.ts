import { entry } from './entry';

/** An item's kinds and statuses. In English they are said as they are stored. */
const CHINESE: Partial<Record<string, string>> = {
  proposal: '待决定',
  todo: '待办',
  discussion: '讨论',
  deferred: '已推迟',
  open: '未了结',
  in_progress: '已开始',
  done: '已完成',
  dropped: '已放弃',
};
const chinese = (stored: string) => CHINESE[stored] ?? stored;

export const parkedMessages = () => ({
  'parked.title-reserved': entry<{ id: string }>({
    code: 'forbidden',
    en: ({ id }) => `That is the title of ${id}, which is for the owner to decide on.`,
    zh: ({ id }) => `这是 ${id} 的标题，该事项须由所有者决定。`,
  }),
  'parked.owner-only': entry({
    code: 'forbidden',
    en: () => 'Only the owner can do that, in the panel or at a terminal.',
    zh: () => '只有所有者可以在面板或终端中执行此操作。',
  }),
  'parked.owner-reopens': entry<{ id: string; status: string }>({
    code: 'forbidden',
    en: ({ id, status }) => `${id} is ${status}, and only the owner can reopen or change it. Add a note instead.`,
    zh: ({ id, status }) => `${id} 的状态是“${chinese(status)}”，只有所有者可以重新打开或更改。请改为添加备注。`,
  }),
  'parked.owner-approves': entry<{ id: string }>({
    code: 'forbidden',
    en: ({ id }) => `${id} is a proposal, which only the owner can approve. Add a note instead.`,
    zh: ({ id }) => `${id} 是提议，只有所有者可以批准。请改为添加备注。`,
  }),
  'parked.owner-rewords': entry<{ id: string }>({
    code: 'forbidden',
    en: ({ id }) =>
      `The owner wrote or decided on ${id}. You can start it, finish it or add a note; only they can reword or drop it.`,
    zh: ({ id }) => `${id} 由所有者撰写或决定。你可以开始、完成它或添加备注，只有所有者可以改写或放弃它。`,
  }),
  'parked.nothing-to-change': entry({
    code: 'invalid',
    en: () => 'Nothing to change. Give a status, title, kind, body or note.',
    zh: () => '没有要更改的内容。请提供状态、标题、类型、正文或备注。',
  }),
  'parked.merge-into-itself': entry({
    code: 'invalid',
    en: () => 'An item cannot be merged into itself.',
    zh: () => '事项不能合并到它自身。',
  }),
  'parked.does-not-apply': entry<{ id: string; kind: string; status: string; decision: string }>({
    code: 'wrong-state',
    en: ({ id, kind, status, decision }) => `${id} is a ${kind} that is ${status}, so "${decision}" does not apply.`,
    zh: ({ id, kind, status }) => `${id} 的类型是“${chinese(kind)}”，状态是“${chinese(status)}”，不能执行此操作。`,
  }),
  'parked.not-dropped': entry({
    code: 'wrong-state',
    en: () => 'Only a dropped item can be deleted. Drop it first.',
    zh: () => '只能删除已放弃的事项。请先放弃它。',
  }),
  'parked.closed': entry<{ id: string }>({
    code: 'wrong-state',
    en: ({ id }) => `${id} is closed. Reopen it first.`,
    zh: ({ id }) => `${id} 已了结。请先重新打开。`,
  }),
  'parked.no-such-item': entry<{ id: string }>({
    code: 'not-found',
    remedy: 'list-items',
    en: ({ id }) => `No single item matches id ${id}.`,
    zh: ({ id }) => `没有唯一与编号 ${id} 匹配的事项。`,
  }),
  'parked.changed': entry<{ id: string }>({
    code: 'changed',
    en: ({ id }) => `${id} was changed by another program. Try again.`,
    zh: ({ id }) => `${id} 已被另一个程序更改。请重试。`,
  }),
  'parked.keeps-changing': entry<{ name: string }>({
    code: 'changed',
    en: ({ name }) => `${name} keeps being changed by another program. Try again.`,
    zh: ({ name }) => `另一个程序在不断更改 ${name}。请重试。`,
  }),
  'parked.undo-expired': entry({
    code: 'not-found',
    en: () => 'That decision can no longer be undone.',
    zh: () => '该决定已无法撤销。',
  }),
  'parked.item-changed-since': entry({
    code: 'changed',
    en: () => 'The item has changed since, so the decision was not undone.',
    zh: () => '事项此后已有变化，因此没有撤销该决定。',
  }),
  'parked.hand-off-changed-since': entry({
    code: 'changed',
    en: () => 'The queue has changed since, so the decision was not undone.',
    zh: () => '队列此后已有变化，因此没有撤销该决定。',
  }),
  'parked.not-loaded': entry<{ fault: string }>({
    code: 'unreadable',
    en: ({ fault }) => `Not loaded: ${fault}`,
    zh: ({ fault }) => `未能加载：${fault}`,
  }),
  /** Its cause is one of the next four, or why the file could not be read. */
  'parked.file-fault': entry<{ name: string; cause: string }>({
    en: ({ name, cause }) => `${name}: ${cause}`,
    zh: ({ name, cause }) => `${name}：${cause}`,
  }),
  'parked.not-json': entry({
    en: () => 'it is not valid JSON',
    zh: () => '不是有效的 JSON',
  }),
  'parked.bad-field': entry<{ key: string }>({
    en: ({ key }) => `its "${key}" is missing or not valid`,
    zh: ({ key }) => `“${key}”缺失或无效`,
  }),
  'parked.too-deep': entry({
    en: () => 'its fields are nested too deeply',
    zh: () => '字段嵌套过深',
  }),
  'parked.same-id': entry<{ original: string }>({
    en: ({ original }) => `it has the same id as ${original}`,
    zh: ({ original }) => `编号与 ${original} 相同`,
  }),
  'parked.no-keychain': entry<{ cause: string }>({
    code: 'unreadable',
    en: ({ cause }) =>
      `The system keychain is missing or locked (${cause}). Unlock it, or scan with your Claude login.`,
    zh: ({ cause }) => `系统钥匙串不存在或已锁定（${cause}）。请解锁，或改用 Claude 登录进行扫描。`,
  }),
  'parked.keychain-silent': entry({
    en: () => 'it did not answer',
    zh: () => '没有响应',
  }),
  'parked.no-key': entry<{ url: string }>({
    remedy: 'store-key',
    en: ({ url }) => `The keychain has no key for ${url}.`,
    zh: ({ url }) => `钥匙串中没有 ${url} 的密钥。`,
  }),
  'parked.no-claude': entry({
    en: () => 'The claude command was not found.',
    zh: () => '找不到 claude 命令。',
  }),
  'parked.claude-failed': entry<{ detail: string }>({
    en: ({ detail }) => `claude: ${detail}`,
    zh: ({ detail }) => `claude 运行失败：${detail}`,
  }),
  'parked.no-detail': entry({
    en: () => 'it failed',
    zh: () => '原因不明',
  }),
  'parked.claude-timed-out': entry({
    en: () => 'claude timed out.',
    zh: () => 'claude 运行超时。',
  }),
  'parked.claude-silent': entry({
    en: () => 'claude gave no answer.',
    zh: () => 'claude 没有给出回答。',
  }),
  'parked.no-model': entry({
    en: () => 'Name a model in the settings.',
    zh: () => '请在设置中指定模型。',
  }),
  /** `detail` is the endpoint's or the network's own text. */
  'parked.request-failed': entry<{ detail: string }>({
    en: ({ detail }) => detail,
    zh: ({ detail }) => `请求模型失败（${detail}）`,
  }),
  'parked.answer-cut-off': entry<{ stop: string; tokens: number }>({
    en: ({ stop, tokens }) =>
      `The model’s answer was cut off (${stop}) at the limit of ${tokens} tokens. Try another model.`,
    zh: ({ tokens, stop }) => `模型的回答在 ${tokens} 个词元的上限处被截断（${stop}）。请换一个模型。`,
  }),
  'parked.answer-not-json': entry({
    en: () => 'The model’s answer was not the JSON that was asked for.',
    zh: () => '模型的回答不是所要求的 JSON。',
  }),
});
