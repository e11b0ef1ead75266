import type { Check } from '../../main/review/types';
import { count } from '../../main/text/format';

const NAMED_FILES = 3;

export const en = {
  submission: 'Submission',
  round: (round: number) => `Round ${round}`,
  noSummary: 'It was submitted with no summary.',
  showAll: 'Show all',
  more: (items: number) => `Show ${items} more`,
  details: 'Goal and progress',
  checks: 'Checks',
  checksFailed: (checks: number) => `${count(checks, 'check')} failed`,
  noChecks: 'No test, lint or build was seen.',
  kinds: { test: 'tests', lint: 'lint', types: 'types', build: 'build' },
  outcome: ({ outcome, editedSince }: Check) =>
    (outcome === 'unknown' ? 'outcome unknown' : outcome) + (editedSince ? ' · edited since' : ''),
  movedSinceSubmission: 'The files changed after it was submitted.',
  criteriaMet: (done: number, total: number) => `${done} of ${total} criteria met`,

  moved: (paths: string[]) =>
    paths.length === 0 || paths.length > NAMED_FILES
      ? 'Its files changed while you had it open.'
      : `Changed while you had it open: ${paths.join(', ')}`,
  show: 'Show',
  seeMoved: 'See what changed',

  acceptTitle: (label: string) => `Accept “${label}”?`,
  acceptAnyway: 'Accept anyway',
  failedCheck: (command: string) => `Failed: ${command}`,
  unmet: (criterion: string) => `Not met: ${criterion}`,
  unmetCount: (unmet: number, total: number) => `Criteria not met: ${unmet} of ${total}`,
  unsentComments: (comments: number) => `${count(comments, 'line comment')} will go in the sign-off`,

  comments: (comments: number) => count(comments, 'line comment'),
  draft: 'Draft',
  sent: 'Your comment',
  lines: (numbers: string) => `${numbers.includes('-') ? 'lines' : 'line'} ${numbers}`,
  commentOn: (place: string) => `Comment on ${place}`,
  commentHint: 'What should change here?',
  deleteComment: 'Delete the comment',
  deleted: 'Comment deleted',
  elsewhere: 'Comments on other lines',
  whyElsewhere: { gone: 'This code has changed or is gone.', unchanged: 'This file is not among these changes.' },
};

export const zh: typeof en = {
  submission: '提交说明',
  round: (round) => `第 ${round} 轮`,
  noSummary: '提交时没有附上说明。',
  showAll: '显示全部',
  more: (items) => `显示其余 ${items} 项`,
  details: '目标与进度',
  checks: '检查',
  checksFailed: (checks) => `${checks} 项检查失败`,
  noChecks: '没有看到它运行测试、代码检查或构建。',
  kinds: { test: '测试', lint: '代码检查', types: '类型检查', build: '构建' },
  outcome: ({ outcome, editedSince }) =>
    ({ passed: '成功', failed: '失败', unknown: '结果未知' })[outcome] + (editedSince ? ' · 之后有改动' : ''),
  movedSinceSubmission: '提交之后文件又有改动。',
  criteriaMet: (done, total) => `${total} 项验收标准中已满足 ${done} 项`,

  moved: (paths) =>
    paths.length === 0 || paths.length > NAMED_FILES
      ? '它的文件在你查看期间有了改动。'
      : `在你查看期间有改动：${paths.join('、')}`,
  show: '查看',
  seeMoved: '查看新改动',

  acceptTitle: (label) => `通过“${label}”？`,
  acceptAnyway: '仍然通过',
  failedCheck: (command) => `失败：${command}`,
  unmet: (criterion) => `未满足：${criterion}`,
  unmetCount: (unmet, total) => `${total} 项验收标准中有 ${unmet} 项未满足`,
  unsentComments: (comments) => `${comments} 条行内意见尚未发送，将写入签收记录`,

  comments: (comments) => `${comments} 条行内意见`,
  draft: '草稿',
  sent: '你的意见',
  lines: (numbers) => `第 ${numbers} 行`,
  commentOn: (place) => `对 ${place} 的意见`,
  commentHint: '这里需要怎么改？',
  deleteComment: '删除这条意见',
  deleted: '已删除意见',
  elsewhere: '其他行上的意见',
  whyElsewhere: { gone: '这段代码已修改或已删除。', unchanged: '这个文件不在这些改动中。' },
};
