import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { announceApp } from '../../main/agents/waiting/answers';
import { signingCommands } from '../../scripts/lib/mac-signing';
import { projectRoot, read } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { node } from '../support/processes';

/** What npm installs, before Electron's program has been downloaded. Its mirror is a server that `respond` plays. */
async function freshInstall(respond, electronFolder = '') {
  const root = tempFolder();
  const copy = (path) => cpSync(join(projectRoot, path), join(root, path), { recursive: true });
  ['package.json', ...JSON.parse(read(projectRoot, 'package.json')).files].forEach(copy);
  for (const file of ['package.json', 'install.js', 'checksums.json']) copy(`node_modules/electron/${file}`);
  symlinkSync(join(projectRoot, 'node_modules/@electron'), join(root, 'node_modules/@electron'), 'junction');

  const requests = [];
  const mirror = createServer((request, response) => {
    requests.push(request.url);
    respond(response);
  });
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => mirror.close());
  const home = join(root, 'home');
  mkdirSync(home);
  const env = {
    ELECTRON_MIRROR: `http://127.0.0.1:${mirror.address().port}/`,
    ELECTRON_OVERRIDE_DIST_PATH: electronFolder,
    electron_config_cache: join(root, 'downloads'),
    LEDGERBAR_HOME: home,
    DISPLAY: ':0',
    // Without bash, nothing is fetched from conda-forge instead.
    PATH: '',
  };
  const ledgerbar = (...args) => node([join(root, 'dist/cli/ledgerbar.cjs'), ...args], { cwd: root, env });
  return { root, home, requests, ledgerbar };
}

const notFound = (response) => response.writeHead(404).end();

describe('with no Electron yet', () => {
  it.each([
    ['404', notFound],
    ['other side closed', (response) => response.socket.end()],
  ])('a failed download gives its reason: %s', async (reason, respond) => {
    const { ledgerbar } = await freshInstall(respond);
    const { code, stderr } = await ledgerbar('open');
    expect([code, stderr]).toEqual([1, expect.stringContaining(reason)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it('a named folder without Electron is reported, and no other is downloaded', async () => {
    const folder = tempFolder();
    const { requests, ledgerbar } = await freshInstall(notFound, folder);
    expect(await ledgerbar('open')).toMatchObject({ code: 1, stderr: expect.stringContaining(folder) });
    expect(requests).toEqual([]);
  });

  it('quit downloads nothing, and says so if another installation is running', async () => {
    const { root, home, requests, ledgerbar } = await freshInstall(notFound);
    expect(await ledgerbar('quit')).toMatchObject({ code: 0, stderr: '' });

    announceApp(home);
    expect(await ledgerbar('quit')).toMatchObject({ code: 1, stderr: expect.stringContaining('tray menu') });
    expect([requests, existsSync(join(root, 'downloads'))]).toEqual([[], false]);
  });
});

it('signs a copy of Electron on macOS only, after giving it an id of its own', () => {
  expect(['linux', 'win32'].flatMap((platform) => signingCommands(platform, 'stock', 'copy'))).toEqual([]);
  const commands = signingCommands('darwin', 'stock', 'copy');
  expect(commands[0]).toEqual(['ditto', 'stock', 'copy']);
  expect(commands[1].join(' ')).toContain('CFBundleIdentifier -string app.ledgerbar.source');
  expect(commands.at(-1)).toEqual(['codesign', '--force', '--deep', '--sign', '-', join('copy', 'Electron.app')]);
});
