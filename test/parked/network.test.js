import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer as createProxy } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { launcherPath, writeLauncher } from '../../main/hosts/launcher';
import { askModel } from '../../main/parked/scan/models';
import { networkFetch } from '../../main/parked/scan/network';
import { read, rewrite, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { start } from '../support/processes';

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

/** A server with a certificate of its own making, and a proxy that leads only to it. */
async function companyNetwork() {
  const folder = tempFolder();
  const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext';
  execFileSync('openssl', [...request.split(' '), 'subjectAltName=IP:127.0.0.1'], { cwd: folder, stdio: 'ignore' });
  const identity = { key: read(folder, 'key.pem'), cert: read(folder, 'cert.pem') };
  const port = await listening(createServer(identity, (_request, response) => response.end('reached')));
  const tunnels = [];
  const proxy = createProxy().on('connect', ({ url }, client) => {
    tunnels.push(url);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    const server = connect(port, '127.0.0.1');
    for (const socket of [client, server]) socket.on('error', () => socket.destroy());
    client.pipe(server).pipe(client);
  });
  const env = {
    HTTPS_PROXY: `http://127.0.0.1:${await listening(proxy)}`,
    LEDGERBAR_EXTRA_CA_CERTS: join(folder, 'cert.pem'),
  };
  const get = async (route, more) =>
    (await (await networkFetch({ ...env, ...more }, route))(`https://127.0.0.1:${port}`)).text();
  return { get, tunnels };
}

describe.skipIf(process.platform === 'win32')('on a company network', () => {
  it('goes through the proxy, except to what is exempt or on this machine', async () => {
    const { get, tunnels } = await companyNetwork();
    expect([await get('direct'), await get('proxy-if-set', { NO_PROXY: '127.0.0.1' })]).toEqual(['reached', 'reached']);
    expect(tunnels).toEqual([]);
    expect([await get('proxy-if-set'), tunnels.length]).toEqual(['reached', 1]);
  });

  it('refuses a certificate that nobody vouches for', async () => {
    const { get } = await companyNetwork();
    await expect(get('direct', { LEDGERBAR_EXTRA_CA_CERTS: '' })).rejects.toMatchObject({
      cause: { code: 'DEPTH_ZERO_SELF_SIGNED_CERT' },
    });
  });

  it('carries the certificates’ path through the launcher and on to claude', async () => {
    const home = tempFolder();
    writeLauncher(home, {});
    rewrite(home, 'bin/ledgerbar', (text) => text.replace(/^exec .*/m, 'printenv LEDGERBAR_EXTRA_CA_CERTS'));
    const { stdout } = await start(launcherPath(home), [], { env: { NODE_EXTRA_CA_CERTS: '/our ca.pem' } }).done;
    write(home, 'claude', '#!/bin/sh\necho "{\\"structured_output\\": \\"$NODE_EXTRA_CA_CERTS\\"}"\n');
    chmodSync(join(home, 'claude'), 0o755);

    const env = { PATH: home, HOME: home, LEDGERBAR_EXTRA_CA_CERTS: stdout.trim() };
    expect(await askModel('', { scanProvider: 'claude' }, env, 20_000)).toBe('"/our ca.pem"');
  });
});
