import type { Handlers } from '../define';
import type { repoOperations } from './contract';
import { addRepository, restoreRepository, updateRepository } from './repo-list';
import { trustLink } from './trust';

export const handlers: Handlers<typeof repoOperations> = {
  'repos.add': ({ path }, context) => addRepository(path, context),

  async 'repos.remove'({ path }, context) {
    const { root } = await updateRepository(path, { removed: true }, context);
    return { root, message: `Removed ${root} from the list.` };
  },

  'repos.restore': ({ path }, context) => restoreRepository(path, context),
  'repos.update': ({ root, ...preferences }, context) => updateRepository(root, preferences, context),
  'repos.scan': async ({ path }, context) => (await import('./scan')).scanFolders([path], context),
  trust: trustLink,
};
