import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Message } from '../text/message';
import type { Addition, ConfigFile } from './config/config-file';
import { packageRoot } from '../settings/installation';
import type { Fields } from './protocol/fields';

export interface ConnectOptions {
  home: string;
  env: NodeJS.ProcessEnv;
  /** Also turn on the host's own task list. */
  taskList: boolean;
}

export interface HostFiles {
  /** Files of our own, by path. Each text is made only when it is to be written. */
  ownFiles: Record<string, () => string>;
  /** The host's files that we add entries to. */
  configs: ConfigFile[];
}

/** How one host is connected. */
export interface HostSetup {
  filesFor: (options: ConnectOptions) => HostFiles;
  /** Whether what an earlier connecting added turned on the host's task list. */
  turnsOnTaskList?: (addition: Addition) => boolean;
  /** The names of the user's own settings, in a file that we add to, that keep the host from running our entries. */
  switchesIn?: (settings: Fields) => string[];
  /** What the user has to do after connecting, given the host's name. */
  nextStep: (name: string) => Message;
}

export const pluginFolder = (home: string, hostId: string): string => join(home, 'plugins', hostId);

export const pluginResource = (path: string) => (): string =>
  readFileSync(join(packageRoot(), 'resources', 'plugins', path), 'utf8');

/** A plugin that runs inside its host, with the code that they share put in, so that renewing it is one write. */
export const pluginScript = (hostId: string) => (): string =>
  pluginResource(`${hostId}/ledgerbar.mjs`)().replace(
    /^import .* from '\.\.\/bridge\.mjs';/m,
    pluginResource('bridge.mjs'),
  );
