import { createRequire } from 'node:module';
import { errorMessage, isRefusal, refusal } from '../../text/refusal';
import type { Settings } from '../../settings/schema';

const SERVICE = 'Ledgerbar';
/** A locked keychain asks for its password and would otherwise wait for ever. */
const TIMEOUT_MS = 15_000;

const USUAL_URLS = { claude: '', anthropic: 'https://api.anthropic.com', openai: 'https://api.openai.com/v1' };

export const endpointOf = ({ scanProvider, scanUrl }: Settings): string =>
  scanProvider === 'claude' ? '' : scanUrl || USUAL_URLS[scanProvider];

interface Keytar {
  getPassword: (service: string, account: string) => Promise<string | null>;
  setPassword: (service: string, account: string, password: string) => Promise<void>;
  deletePassword: (service: string, account: string) => Promise<boolean>;
}

async function withKeychain<T>(use: (keytar: Keytar) => Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  try {
    // It is native and optional, so it is loaded only here.
    const keytar = createRequire(import.meta.url)('keytar') as Keytar;
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(refusal('parked.keychain-silent')), TIMEOUT_MS);
    });
    return await Promise.race([use(keytar), timeout]);
  } catch (error) {
    const cause = isRefusal(error) ? error.reason : errorMessage(error).split('\n', 1).join('');
    throw refusal('parked.no-keychain', { cause });
  } finally {
    clearTimeout(timer);
  }
}

/** A key is filed under its endpoint's origin, so that a changed address is never sent the old key. */
export const readKey = (url: string): Promise<string | null> =>
  withKeychain((keytar) => keytar.getPassword(SERVICE, new URL(url).origin));

export async function storeKey(url: string, key: string | undefined): Promise<void> {
  const { origin } = new URL(url);
  await withKeychain<unknown>((keytar) =>
    key ? keytar.setPassword(SERVICE, origin, key) : keytar.deletePassword(SERVICE, origin),
  );
}
