import type { Host } from '../host';

export const cursor: Host<'cursor'> = {
  id: 'cursor',
  name: 'Cursor',
  hasTaskList: false,
  loadSetup: () => import('./setup'),
};
