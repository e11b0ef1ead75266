import { ageOf, count, formatAge, formatUpcoming, HOUR_MS } from '../text/format';
import type { Language } from '../text/language';

const duration = (hours: number, language: Language) => formatAge(ageOf(hours * HOUR_MS), language, 'long');

function waited(ms: number, language: Language): string | undefined {
  const age = ageOf(ms);
  return age.amount > 0 ? formatAge(age, language) : undefined;
}

const en = {
  toggle: 'Show/Hide Ledgerbar',
  inbox: 'Inbox',
  open: 'Open',
  addRepository: 'Add Repository…',
  settings: 'Settings…',
  quit: 'Quit Ledgerbar',
  snooze: 'Snooze for an Hour',
  resume: 'Resume Notifications',
  chooseRepository: 'Choose a repository',
  chooseScanFolder: 'Choose a folder to scan for repositories',
  missing: 'missing',
  stale: 'stale',
  snoozedUntil: (time: number) => `snoozed until ${formatUpcoming(time, 'en')}`,
  broken: 'needs repair',
  nothingWaiting: 'Nothing to review',
  toReview: (reviews: number) => `${reviews} to review`,
  staleLedgers: (ledgers: number) => count(ledgers, 'stale ledger'),
  brokenLedgers: (ledgers: number) => `${count(ledgers, 'ledger')} to repair`,
  more: (others: number) => `${others} more…`,
  burst: (alerts: number) => `${alerts} things need you`,
  review: 'Ready for review',
  blocked: 'Blocked on you',
  permission: 'Needs permission',
  question: 'Has a question',
  error: 'Stopped on an error',
  waitingForYou: 'Waiting for you',
  waitingCount: (waits: number) => `${waits} waiting for you`,
  waited: (ms: number) => waited(ms, 'en') ?? 'now',
  behind: (edits: number) => `Behind: ${count(edits, 'edit')} with no task`,
  stalled: (hours: number) => `Stalled for ${duration(hours, 'en')}`,
  waiting: (hours: number) => `In review for ${duration(hours, 'en')}`,
};

export type Strings = typeof en;

const zh: Strings = {
  toggle: '显示/隐藏 Ledgerbar',
  inbox: '收件箱',
  open: '打开',
  addRepository: '添加仓库…',
  settings: '设置…',
  quit: '退出 Ledgerbar',
  snooze: '暂停通知一小时',
  resume: '恢复通知',
  chooseRepository: '选择仓库',
  chooseScanFolder: '选择要扫描的文件夹',
  missing: '找不到',
  stale: '已过时',
  snoozedUntil: (time) => `通知暂停至${formatUpcoming(time, 'zh')}`,
  broken: '需要修复',
  nothingWaiting: '没有待复核的任务',
  toReview: (reviews) => `${reviews} 项待复核`,
  staleLedgers: (ledgers) => `${ledgers} 个台账已过时`,
  brokenLedgers: (ledgers) => `${ledgers} 个台账需要修复`,
  more: (others) => `还有 ${others} 项…`,
  burst: (alerts) => `${alerts} 件事等你处理`,
  review: '待你复核',
  blocked: '等你答复',
  permission: '请求许可',
  question: '有问题要问',
  error: '因错误停止',
  waitingForYou: '正在等你',
  waitingCount: (waits) => `${waits} 项正在等你`,
  waited: (ms) => waited(ms, 'zh') ?? '刚刚',
  behind: (edits) => `台账落后：${edits} 次修改不属于任何任务`,
  stalled: (hours) => `已停滞${duration(hours, 'zh')}`,
  waiting: (hours) => `已等待复核${duration(hours, 'zh')}`,
};

/** For the tray, dialogs and notifications. The panel has its own. */
export const strings = { en, zh };
