import { readFileSync } from 'node:fs';
import tls from 'node:tls';
import { unlessFailed } from '../../text/refusal';

/** The packaged runtime unsets NODE_EXTRA_CA_CERTS as it starts, so the launcher passes it on under another name. */
export const extraCertificatesPath = (env: NodeJS.ProcessEnv): string | undefined =>
  env.NODE_EXTRA_CA_CERTS || env.LEDGERBAR_EXTRA_CA_CERTS || undefined;

/** Undefined when there is nothing to add to the runtime's own. */
function trustedCertificates(env: NodeJS.ProcessEnv): string[] | undefined {
  // Node has this from version 22.15.
  const { getCACertificates } = tls as { getCACertificates?: (store: 'default' | 'system') => string[] };
  const path = extraCertificatesPath(env);
  // Node itself carries on without a file that it cannot read.
  const extra = path && unlessFailed(() => readFileSync(path, 'utf8'));
  const added = [...(getCACertificates?.('system') ?? []), ...(extra ? [extra] : [])];
  return added.length > 0 ? [...(getCACertificates?.('default') ?? tls.rootCertificates), ...added] : undefined;
}

/** A `fetch` for a company's network: Node's own knows neither the proxy variables nor the system's certificates. */
export async function networkFetch(env: NodeJS.ProcessEnv, route: 'direct' | 'proxy-if-set'): Promise<typeof fetch> {
  const undici = await import('undici');
  const trust = { ca: trustedCertificates(env) };
  const dispatcher =
    route === 'direct'
      ? new undici.Agent({ connect: trust })
      : new undici.EnvHttpProxyAgent({
          httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? '',
          httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? '',
          noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
          connect: trust,
          requestTls: trust,
          proxyTls: trust,
        });
  // A redirect would carry the key to another address.
  const send: typeof undici.fetch = (url, init) => undici.fetch(url, { ...init, dispatcher, redirect: 'error' });
  return send as unknown as typeof fetch;
}
