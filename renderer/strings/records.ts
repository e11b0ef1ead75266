// Ledgerbar writes its own phrases into ledgers and parked items in English, because other programs read them. Each
// function here takes one kind of stored text. It words those phrases for the panel, and leaves anybody else's as it is.

const asStored = (text: string): string => text;

export const en = {
  outcome: asStored,
  evidence: asStored,
  signoff: asStored,
  leftOver: asStored,
  checkOutcome: asStored,
  progress: asStored,
  message: asStored,
  heading: asStored,
  editedFields: asStored,
  turnSummary: asStored,
  parkedNote: asStored,
};

/** A stock phrase, and its translation from the pattern's groups. */
type Phrase = [pattern: RegExp, word: (...groups: string[]) => string];

function translating(...phrases: Phrase[]): (text: string) => string {
  return (text) => {
    for (const [pattern, word] of phrases) {
      const match = pattern.exec(text);
      if (match) return word(...match.slice(1).map((group: string | undefined) => group ?? ''));
    }
    return text;
  };
}

const DECISION = 'from the (ledger panel|terminal|agent) at (\\d{4}-\\S+)';
const PLACES: Record<string, string> = { 'ledger panel': '在面板中', terminal: '在终端中', agent: '经智能体' };
const VERBS: Record<string, string> = { accepted: '通过', dropped: '放弃' };
const OUTCOMES: Record<string, string> = { passed: '成功', failed: '失败', unknown: '结果未知' };
const SOURCES: Record<string, string> = {
  manual: '（手动）',
  tool: '（智能体）',
  scan: '（扫描）',
  todowrite: '（任务列表）',
};
const FIELDS: Record<string, string> = {
  goal: '目标',
  subtasks: '子项',
  criteria: '验收标准',
  blocker: '阻塞',
  files: '相关文件',
  depends_on: '前置任务',
  priority: '优先级',
};

function decision(verb: string, place: string, instant: string): string {
  const time = new Date(instant);
  const when = Number.isNaN(time.getTime())
    ? instant
    : time.toLocaleString('zh', { dateStyle: 'medium', timeStyle: 'short' });
  return `于 ${when} ${PLACES[place] ?? place}${VERBS[verb] ?? verb}`;
}

function editedFields(text: string): string {
  const names = text.split(', ');
  return names.every((name) => Object.hasOwn(FIELDS, name)) ? names.map((name) => FIELDS[name]).join('、') : text;
}

const parkedNote = translating(
  [/^approved$/, () => '已批准'],
  [/^undid the scan’s change$/, () => '撤销了扫描所做的改动'],
  [/^removed from the session's task list$/, () => '已从会话的任务列表中移除'],
  [
    /^Captured again \((\w*)\)(?: as "(.*?)")?(?:: (.*))?$/s,
    (source, title, body) => `再次记录${SOURCES[source] ?? ''}${title && `，标题为“${title}”`}${body && `：${body}`}`,
  ],
  [/^merged into (\S+)$/, (id) => `已合并到 ${id}`],
  [/^promoted to the task (\S+)$/, (slug) => `已提升为台账任务 ${slug}`],
  [/^From ([^\s:]+): \(earlier wording\) (.*)$/s, (id, text) => `来自 ${id}（以前的内容）：${text}`],
  [/^From ([^\s:]+): (.*)$/s, (id, text): string => `来自 ${id}：${parkedNote(text)}`],
);

export const zh: typeof en = {
  outcome: translating([/^completed$/i, () => '已完成'], [/^dropped: (.*)$/s, (reason) => `已放弃：${reason}`]),
  evidence: translating([
    new RegExp(`^owner (accepted|dropped) the task ${DECISION}$`),
    (verb, place, instant) => `你${decision(verb, place, instant)}了此任务`,
  ]),
  signoff: translating([new RegExp(`^(accepted|dropped) ${DECISION}$`), decision]),
  leftOver: translating([/^none$/, () => '无']),
  checkOutcome: translating([
    /^(passed|failed|unknown)(, edited since)?$/,
    (outcome, edited) => `${OUTCOMES[outcome] ?? outcome}${edited && '，之后有改动'}`,
  ]),
  progress: translating([/^Was blocked: (.*)$/s, (blocker) => `曾经受阻：${blocker}`]),
  message: translating([/^Start this task\.$/, () => '开始这个任务。']),
  heading: translating([/^Reopened (\d{4}-\d\d-\d\d)$/, (day) => `重新打开 ${day}`]),
  editedFields,
  turnSummary: translating(
    [/^state advanced (\d+)x$/, (times) => `状态推进了 ${times} 次`],
    [/^ledger note only \((\d+) write\), state unchanged$/, (writes) => `只记了 ${writes} 条备注，状态未变`],
    [/^no ledger update this turn$/, () => '本回合没有更新台账'],
  ),
  parkedNote,
};
