import type { Host } from '../host';

export const gemini: Host<'gemini'> = {
  id: 'gemini',
  name: 'Gemini CLI',
  hasTaskList: false,
  loadSetup: () => import('./setup'),
};
