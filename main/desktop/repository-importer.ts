import { app, dialog } from 'electron';
import { homedir } from 'node:os';
import { refusal } from '../text/refusal';
import type { PanelState } from './contract';
import type { PanelWindow } from './panel-window';
import type { Strings } from './strings';
import type { AppWorker } from './worker/app-worker';

interface ImporterOptions {
  panel: PanelWindow;
  worker: AppWorker;
  text: () => Strings;
  progressed: () => void;
}

/** The ways in which the owner adds repositories. */
export class RepositoryImporter {
  scan: PanelState['scan'];
  #cancel: AbortController | undefined;
  /** The only folders that the page may name, so that it cannot reach one of its own choosing. */
  readonly #offered = new Set<string>();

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

  #offer(paths: string[]): void {
    for (const path of paths) this.#offered.add(path);
  }

  #requireOffered(path: string): string {
    if (!this.#offered.has(path)) throw refusal('input.not-listed', { path });
    return path;
  }

  async suggest() {
    const suggestions = await this.options.worker.run('suggestFolders', undefined);
    this.#offer([...suggestions.usual, ...suggestions.worked]);
    return suggestions;
  }

  /** Adds a repository that was suggested, or that a scan found with no tasks. */
  async fromOffer(path: string): Promise<string> {
    const { root } = await this.options.worker.runOperation('repos.add', { path: this.#requireOffered(path) });
    return root;
  }

  /** Scans suggested folders, or else those chosen in a dialog. Undefined if none was chosen. */
  async fromScan(suggested?: string[]) {
    const { worker, text, progressed } = this.options;
    if (this.#cancel) return undefined;
    const folders =
      suggested?.map((path) => this.#requireOffered(path)) ??
      (await this.#choose(text().chooseScanFolder, 'multiSelections'));
    if (folders.length === 0) return undefined;
    this.#cancel = new AbortController();
    const report = (progress: PanelState['scan']) => {
      this.scan = progress;
      progressed();
    };
    try {
      const result = await worker.run('scanFolders', folders, { signal: this.#cancel.signal, report });
      this.#offer(result.withoutTasks);
      return result;
    } finally {
      this.#cancel = undefined;
      report(undefined);
    }
  }

  cancelScan(): void {
    this.#cancel?.abort();
  }
}
