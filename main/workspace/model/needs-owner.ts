// A task blocked with `todo_ask` says whom it waits for. Any other has only the words that it was blocked with.
import type { Task } from '../../ledger/format/task';

const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i');
const words = (choices: string) => String.raw`(?<![\w-])(${choices})(?![\w-])`;

const OUTSIDER = words(
  'upstream|vendor|supplier|provider|third.party|maintainers?|team|support|legal|finance|store|(code|package|library) owners?',
);
const OUTSIDER_ZH = '(上游|供应商|服务商|第三方|团队|法务|财务|对方|官方|维护者|应用商店)';

const CLAUSE_END = /[.;,](?:\s|$)|[\n。；，]/;
const ASKS = anyOf(String.raw`\?(?![\w=&])|？`, words('should (i|we)'), '要不要|[吗呢]$');
const EXCUSES_OWNER = anyOf(
  `${words('nothing|no (action|input|need)')}.*${words('you|your|owner|user')}`,
  '(无需|不需要|不用)(你|您|用户)',
);
const NAMES_OWNER = anyOf(
  words('you|your|(?<!(code|package|library) )owner|the user(?! [a-z]+ (service|api))|human|please'),
  '(?<!迷)你|您|(?<![申邀])请(?![求假])|(等待?|需要?|由)(用户|负责人)',
);
const WANTS_SOMETHING = anyOf(
  words(String.raw`approv\w+|deci(de|sion)s?|confirm\w*|choose|choice|sign-?off|go-ahead|clarif\w+|permissions?`),
  words('credentials?|password|(?<!(primary|foreign) )keys?|token(?! (quota|limit))'),
  `${words(String.raw`need\w*|waiting (for|on)|awaiting`)}.*${words('access|input|answer|login|log in|sign in')}`,
  '确认|批准|审批|决定|选择|授权|密钥|密码|凭据|权限|拍板',
);
/** Somebody else is to act. Merely naming them, as in "the key for the payment provider", is not enough. */
const IS_UP_TO_OUTSIDER = anyOf(
  String.raw`${words('from|by')} (\S+ ){0,2}${OUTSIDER}`,
  String.raw`^\s*(still )?(waiting (for|on)|awaiting|pending|blocked on) ((?!for |on )\S+ ){0,2}${OUTSIDER}`,
  `${OUTSIDER} (to|must|has|have|is|will|approval|decision|confirmation|sign-?off)\\b`,
  `[等待由向].{0,4}${OUTSIDER_ZH}`,
  `${OUTSIDER_ZH}(尚未|还没|正在)?(确认|批准|审批|决定|授权)`,
);
const DECISION_IS_OPEN = anyOf(String.raw`^\s*(decide|choose)\b|\bdecision:`, '^需要?(决定|选择)');

function isRequest(clause: string): boolean {
  if (EXCUSES_OWNER.test(clause)) return false;
  if (ASKS.test(clause) || NAMES_OWNER.test(clause) || DECISION_IS_OPEN.test(clause)) return true;
  return WANTS_SOMETHING.test(clause) && !IS_UP_TO_OUTSIDER.test(clause);
}

/** Each clause is judged alone, so that a wait for somebody else does not hide a request beside it. */
const hasRequest = (text: string) => text.split(CLAUSE_END).some(isRequest);

/** Whether a blocked task waits for the owner, and not only for a predecessor or for somebody else. */
export function isBlockedOnOwner({ question, blockerCause, dependsOn, lastBlocker, lastProgress }: Task): boolean {
  if (question) return true;
  if (dependsOn.length > 0 && blockerCause !== 'manual') {
    // The blocker names the predecessors, and one may be called `approval`.
    const parts = (lastBlocker ?? '').split(/([\w-]+)/);
    return hasRequest(parts.filter((part) => !dependsOn.includes(part)).join(''));
  }
  // An agent often blocks a task with a note, and leaves the Blocker section empty.
  const reason = lastBlocker ?? (lastProgress?.feedback ? undefined : lastProgress?.text);
  // With no reason on record, nobody but the owner would ever look at it again.
  return reason === undefined || hasRequest(reason);
}
