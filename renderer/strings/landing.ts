import type { LandingChoice, LandingRequest } from '../../main/desktop/panel-types';
import { count } from '../../main/text/format';

const EN_REQUESTS = { commit: 'commit', merge: 'merge', pr: 'open a pull request' };
const ZH_REQUESTS = { commit: '提交', merge: '合并', pr: '创建拉取请求' };

export const en = {
  choice: 'What Accept asks of the agent in this repository',
  choices: {
    none: 'Accept only',
    commit: '+ Commit',
    merge: '+ Merge',
    pr: '+ Pull request',
  } satisfies Record<LandingChoice, string>,
  askTo: (request: LandingRequest) => `Ask the agent to ${EN_REQUESTS[request]}`,
  askedTo: (request: LandingRequest) => `Asked to ${EN_REQUESTS[request]}`,
  acceptedAndAsked: (label: string, request: LandingRequest) =>
    `Accepted, and asked to ${EN_REQUESTS[request]}: ${label}`,
  sent: (request: LandingRequest, outlook: string) => `Asked to ${EN_REQUESTS[request]}. ${outlook}`,
  ask: 'Ask…',
  dismiss: 'Dismiss',
  dismissed: (label: string) => `Dismissed “${label}”`,
  alreadyLanded: 'Already landed: these changes are in the default branch.',
  landed: 'Landed: its changes are in the default branch.',
  notLanded: 'Not landed: its changes are not in the default branch.',
  isClean: 'Its worktree is clean',
  remove: 'Remove…',
  keep: 'Keep the worktree',
  removeTitle: 'Remove this worktree?',
  removeAction: 'Remove worktree',
  branchStays: 'Its work has landed, and its branch stays.',
  ignored: (items: number) => `${count(items, 'ignored item')} will be deleted with it:`,
  removed: 'Worktree removed',
};

export const zh: typeof en = {
  choice: '在此仓库中，通过时请智能体做什么',
  choices: { none: '仅通过', commit: '+ 提交', merge: '+ 合并', pr: '+ 拉取请求' },
  askTo: (request) => `请智能体${ZH_REQUESTS[request]}`,
  askedTo: (request) => `已请求${ZH_REQUESTS[request]}`,
  acceptedAndAsked: (label, request) => `已通过，并请求${ZH_REQUESTS[request]}：${label}`,
  sent: (request, outlook) => `已请求${ZH_REQUESTS[request]}。${outlook}`,
  ask: '请求…',
  dismiss: '忽略',
  dismissed: (label) => `已忽略“${label}”`,
  alreadyLanded: '已经合入：这些改动已在默认分支中。',
  landed: '已合入：它的改动已在默认分支中。',
  notLanded: '未合入：它的改动还不在默认分支中。',
  isClean: '工作树是干净的',
  remove: '移除…',
  keep: '保留工作树',
  removeTitle: '移除这个工作树？',
  removeAction: '移除工作树',
  branchStays: '其中的工作已合入，分支会保留。',
  ignored: (items) => `以下 ${items} 个被 git 忽略的项目将一并删除：`,
  removed: '已移除工作树',
};
