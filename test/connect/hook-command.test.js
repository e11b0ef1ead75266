import { expect, test } from 'vitest';
import { hookCommand } from '../../main/hosts/hook-command';

test.each([
  ['linux', "/home/o'neil $x", "'/home/o'\\''neil $x/bin/ledgerbar' hook codex"],
  ['darwin', '/Users/张 三', "'/Users/张 三/bin/ledgerbar' hook codex"],
  ['win32', "C:\\Users\\张 o'neil’s $x", "& 'C:\\Users\\张 o''neil’’s $x\\bin\\ledgerbar.cmd' hook codex"],
])('a hook command on %s keeps the path one word', (platform, home, expected) => {
  expect(hookCommand(home, ['hook', 'codex'], platform)).toBe(expected);
});
