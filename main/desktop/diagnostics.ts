import { app } from 'electron';
import { homedir, release } from 'node:os';
import type { DesktopParts } from './parts';
import { windowing } from './panel-window';

const WINDOWING = { wayland: ', native Wayland', xwayland: ', XWayland', other: '' };

/** For a bug report: versions, counts and the log. Settings that are typed text are left out. */
export function diagnostics({ workspace, preferences, log }: DesktopParts): string {
  const repositories = workspace.repositories.map((repository) => {
    const { status, counts, problemCount, stale } = repository.summary();
    return JSON.stringify({ status, counts, problemCount, stale, checkouts: repository.checkouts.length });
  });
  const settings = Object.entries(preferences.current).filter(([, value]) => typeof value !== 'string');
  return [
    `Ledgerbar ${app.getVersion()}${app.isPackaged ? '' : ' (from source)'}, Electron ${process.versions.electron}`,
    `${process.platform} ${release()} ${process.arch}${WINDOWING[windowing()]}`,
    `Settings: ${JSON.stringify(Object.fromEntries(settings))}`,
    'Repositories:',
    ...repositories,
    'Log:',
    log.tail().replaceAll(homedir(), '~'),
  ].join('\n');
}
