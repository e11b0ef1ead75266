import { dialog } from 'electron';
import { homedir } from 'node:os';
import type { Context } from '../operations/define';
import { addRepository, discoverRepositories } from '../operations/repos/repo-list';
import type { PanelState } from './contract';
import type { PanelWindow } from './panel-window';
import { copySample } from './sample';
import type { Strings } from './strings';

const PROGRESS_EVERY_MS = 80;

interface AddingOptions {
  context: Context;
  panel: PanelWindow;
  text: () => Strings;
  progressed: () => void;
}

/** The ways in which the owner adds repositories. */
export class Adding {
  scan: PanelState['scan'];
  #cancel: AbortController | undefined;

  constructor(private readonly options: AddingOptions) {}

  /** Returns the root of the first. */
  async paths(paths: string[]): Promise<string | undefined> {
    const roots: string[] = [];
    for (const path of paths) roots.push((await addRepository(path, this.options.context)).root);
    return roots[0];
  }

  async #choose(title: string, ...more: 'multiSelections'[]): Promise<string[]> {
    const options = { title, defaultPath: homedir(), properties: ['openDirectory' as const, ...more] };
    return (await dialog.showOpenDialog(this.options.panel.window, options)).filePaths;
  }

  async fromDialog(): Promise<string | undefined> {
    return this.paths(await this.#choose(this.options.text().chooseRepository, 'multiSelections'));
  }

  sample(): Promise<string | undefined> {
    return this.paths(copySample(this.options.context.home, this.options.context.now()));
  }

  /** Undefined if no folder was chosen. */
  async fromScan() {
    const { context, text, progressed } = this.options;
    const [folder] = this.#cancel ? [] : await this.#choose(text().chooseScanFolder);
    if (!folder) return undefined;
    const { signal } = (this.#cancel = new AbortController());
    let reportAt = 0;
    try {
      return await discoverRepositories(folder, context, {
        signal,
        report: ({ folders, found }) => {
          this.scan = { folders, found: found.length };
          if (performance.now() < reportAt) return;
          reportAt = performance.now() + PROGRESS_EVERY_MS;
          progressed();
        },
      });
    } finally {
      this.scan = this.#cancel = undefined;
      progressed();
    }
  }

  cancelScan(): void {
    this.#cancel?.abort();
  }
}
