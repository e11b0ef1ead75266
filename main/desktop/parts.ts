import type { Context } from '../operations/define';
import type { Workspace } from '../workspace/model/workspace';
import type { AppLog } from './app-log';
import type { Attention } from './attention';
import type { Greeting } from './contract';
import type { MemoryWatch } from './memory-watch';
import type { PanelWindow } from './panel-window';
import type { Preferences } from './preferences';
import type { RepositoryImporter } from './repository-importer';
import type { ReviewWatch } from './review-watch';
import type { AppWorker } from './worker/app-worker';

/** The parts of the running app that answer the page. */
export interface DesktopParts {
  attention: Attention;
  context: Context;
  importer: RepositoryImporter;
  log: AppLog;
  memory: MemoryWatch;
  panel: PanelWindow;
  preferences: Preferences;
  review: ReviewWatch;
  worker: AppWorker;
  workspace: Workspace;
  greetPage: () => Promise<Greeting>;
}
