import type { Advice, Language } from '../../main/desktop/panel-types';

export const panelAdvice: Record<Language, Advice> = {
  en: {
    init: '',
    repair: 'Use Repair first.',
    'trust-link': 'To follow it, run "ledgerbar trust" on it in a terminal.',
    'append-memory': '',
    'choose-line': '',
    'read-revision': '',
    'list-backups': '',
    'list-items': '',
    'store-key': 'Copy one, and store it in the settings.',
    'ask-for-signoff': '',
    'take-over': '',
    'read-plan': '',
    'edit-dependencies': 'To change what it waits for, open its file.',
  },
  zh: {
    init: '',
    repair: '请先修复。',
    'trust-link': '如需跟随该链接，请在终端对它运行“ledgerbar trust”。',
    'append-memory': '',
    'choose-line': '',
    'read-revision': '',
    'list-backups': '',
    'list-items': '',
    'store-key': '请复制密钥，然后在设置中保存。',
    'ask-for-signoff': '',
    'take-over': '',
    'read-plan': '',
    'edit-dependencies': '如需修改它的前置任务，请打开任务文件。',
  },
};
