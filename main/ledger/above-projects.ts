import { dirname } from 'node:path';
import { isInside, realPath } from '../fs/paths';
import { userHome } from '../settings/home';

/** The home folder, one that holds it, or the top of a drive. A ledger there would serve every project below. */
export function isAboveProjects(folder: string, env: NodeJS.ProcessEnv): boolean {
  const real = realPath(folder);
  return dirname(real) === real || isInside(real, realPath(userHome(env)));
}
