import { entry } from './entry';

export const agentsMessages = () => ({
  'agents.step-needs-itself': entry<{ id: string }>({
    code: 'dependency',
    en: ({ id }) => `Task "${id}" cannot depend on itself`,
    zh: ({ id }) => `步骤“${id}”不能依赖自身`,
  }),
  'agents.step-cycle': entry<{ id: string; cycle: readonly string[] }>({
    code: 'dependency',
    en: ({ id, cycle }) => `Cyclic dependency detected for task "${id}": ${cycle.join(' → ')}`,
    zh: ({ id, cycle }) => `步骤“${id}”存在循环依赖：${cycle.join(' → ')}`,
  }),
  'agents.step-blocked': entry<{ id: string; open: readonly string[] }>({
    code: 'dependency',
    en: ({ id, open }) => `Task "${id}" is blocked by incomplete dependencies: ${open.join(', ')}`,
    zh: ({ id, open }) => `步骤“${id}”依赖的步骤尚未完成：${open.join('、')}`,
  }),
  'agents.step-needs-id': entry({
    code: 'invalid',
    en: () => 'id is required for update action.',
    zh: () => '更新步骤需要提供 id。',
  }),
  'agents.step-needs-title': entry({
    code: 'invalid',
    en: () => 'title is required for add action.',
    zh: () => '添加步骤需要提供标题。',
  }),
  'agents.no-such-step': entry<{ id: string }>({
    code: 'not-found',
    remedy: 'read-plan',
    en: ({ id }) => `Task ${id} not found.`,
    zh: ({ id }) => `找不到步骤 ${id}。`,
  }),
  'agents.step-exists': entry<{ id: string }>({
    code: 'exists',
    en: ({ id }) => `Task ID "${id}" already exists`,
    zh: ({ id }) => `步骤“${id}”已存在`,
  }),
  'agents.plan-too-long': entry<{ most: number }>({
    code: 'too-large',
    en: ({ most }) => `A plan has at most ${most} steps. Clear it first.`,
    zh: ({ most }) => `一个计划最多有 ${most} 个步骤，请先清空。`,
  }),
  'agents.request-over': entry({
    code: 'changed',
    en: () => 'That request has been answered already, or its session has ended.',
    zh: () => '该请求已被答复，或其会话已结束。',
  }),
  'agents.answer-in-terminal': entry({
    code: 'forbidden',
    en: () => 'That request can be answered only in the agent’s terminal.',
    zh: () => '该请求只能在智能体的终端中答复。',
  }),
  'agents.signoff-not-owners': entry({
    code: 'forbidden',
    remedy: 'ask-for-signoff',
    en: () => "That sign-off is not in the owner's latest message, so the task stays open.",
    zh: () => '这段签收语不在所有者最近的一条消息中，因此任务保持未关闭。',
  }),
});
