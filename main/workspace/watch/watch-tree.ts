import { watch } from 'chokidar';
import { basename, relative, sep } from 'node:path';

export interface TreeListener {
  /** `path` is from the watched folder, with `/`. Events are only hints: a repeat does no harm. */
  touched: (path: string, isFolder: boolean) => void;
  failed: (error: unknown) => void;
}

export interface Watcher {
  ready: Promise<void>;
  stop: () => Promise<void>;
}

/** Watches those paths below a folder that match `wanted`, which must also match the folders that lead to them. */
export function watchTree(folder: string, wanted: RegExp, listener: TreeListener): Watcher {
  const inTree = (path: string) => relative(folder, path).split(sep).join('/');
  const watcher = watch(folder, {
    // On macOS and Windows the default is one recursive watch, which queues every event below before `ignored` sees it.
    backend: 'native',
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path) => {
      const name = inTree(path);
      // The folders above are watched for one that does not exist yet.
      return name !== '' && !/^\.\.(\/\.\.)*$/.test(name) && !wanted.test(name);
    },
  });
  watcher.on('all', (event, path) => listener.touched(inTree(path), event.endsWith('Dir')));
  // chokidar has no event of its own for the watched folder being moved away or unmounted.
  watcher.on('raw', (event, name) => {
    if (event === 'rename' && name === basename(folder)) listener.touched('', true);
  });
  watcher.on('error', listener.failed);
  let markReady: () => void;
  const ready = new Promise<void>((resolve) => (markReady = resolve));
  watcher.once('ready', () => markReady());
  const stop = async () => {
    markReady();
    await watcher.close();
  };
  return { ready, stop };
}
