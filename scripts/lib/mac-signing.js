import { join } from 'node:path';

/**
 * The commands that make a signed copy of Electron's folder, where the system needs one. macOS shows notifications only
 * for a bundle with a valid signature, which the stock download lacks. The id is not the installed app's, so that the
 * two keep their permissions apart.
 */
export function signingCommands(platform, stock, copy) {
  if (platform !== 'darwin') return [];
  const app = join(copy, 'Electron.app');
  const set = (key, value) => ['plutil', '-replace', key, '-string', value, join(app, 'Contents', 'Info.plist')];
  return [
    ['ditto', stock, copy],
    set('CFBundleIdentifier', 'app.ledgerbar.source'),
    set('CFBundleDisplayName', 'Ledgerbar'),
    ['codesign', '--force', '--deep', '--sign', '-', app],
  ];
}
