// Backlog.md's folder can have any name, which a file at the root then gives.
import { posix } from 'node:path';
import { unlessFailed } from '../text/refusal';
import { reach, readSourceText } from './files';
import { sourceLimits } from './limits';

export const BACKLOG_CONFIG = 'backlog.config.yml';

/** Backlog.md reads its settings line by line too. A YAML parser would have to be loaded for every scan. */
const SETTING = /^backlog_directory *:[ \t]*(?:"(.*?)"|'(.*?)'|(.*?))(?:[ \t]+#.*)?[ \t]*$/m;

/** From the root. Undefined unless the settings name a folder inside the repository. */
export function configuredBacklogFolder(root: string): string | undefined {
  const text = unlessFailed(() => readSourceText(reach(root, BACKLOG_CONFIG), sourceLimits.frontMatterCharacters));
  const written =
    SETTING.exec(text ?? '')
      ?.slice(1)
      .join('') ?? '';
  const folder = posix.normalize(written.replaceAll('\\', '/')).replace(/\/$/, '');
  return /^(\.{0,2})(\/|$)/.test(folder) ? undefined : folder;
}
