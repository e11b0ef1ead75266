import { entry } from './entry';

export const mailMessages = () => ({
  'mail.not-waiting': entry({
    code: 'not-found',
    en: () => 'That message is no longer waiting: it has been delivered or withdrawn.',
    zh: () => '这条消息已不在等待中：它已送达或已撤回。',
  }),
  'mail.no-session': entry({
    code: 'not-found',
    en: () => 'That session cannot be sent a message: it has ended, or its host runs no hooks.',
    zh: () => '无法向该会话发送消息：它已结束，或其宿主不运行钩子。',
  }),
});
