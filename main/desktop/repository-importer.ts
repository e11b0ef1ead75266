import { app, dialog } from 'electron';
import { homedir } from 'node:os';
import type { Context } from '../operations/define';
import type { PanelState } from './contract';
import type { PanelWindow } from './panel-window';
import { copySample } from './sample';
import type { Strings } from './strings';
import type { AppWorker } from './worker/app-worker';

interface ImporterOptions {
  context: Context;
  panel: PanelWindow;
  worker: AppWorker;
  text: () => Strings;
  progressed: () => void;
}

/** The ways in which the owner adds repositories. */
export class RepositoryImporter {
  scan: PanelState['scan'];
  #cancel: AbortController | undefined;

  constructor(private readonly options: ImporterOptions) {}

  /** Returns the root of the first. */
  async paths(paths: string[]): Promise<string | undefined> {
    const roots: string[] = [];
    for (const path of paths) {
      const { root } = await this.options.worker.runOperation('repos.add', { path });
      roots.push(root);
    }
    return roots[0];
  }

  async #choose(title: string, ...more: 'multiSelections'[]): Promise<string[]> {
    const options = { title, defaultPath: homedir(), properties: ['openDirectory' as const, ...more] };
    // On macOS, showing the panel does not activate the app, and the dialog would open behind other windows.
    if (process.platform === 'darwin') app.focus({ steal: true });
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
    const { worker, text, progressed } = this.options;
    const [folder] = this.#cancel ? [] : await this.#choose(text().chooseScanFolder);
    if (!folder) return undefined;
    this.#cancel = new AbortController();
    const report = (progress: PanelState['scan']) => {
      this.scan = progress;
      progressed();
    };
    try {
      return await worker.run('scanFolder', folder, { signal: this.#cancel.signal, report });
    } finally {
      this.#cancel = undefined;
      report(undefined);
    }
  }

  cancelScan(): void {
    this.#cancel?.abort();
  }
}
