import { endpointOf, readKey, storeKey } from '../../parked/scan/keychain';
import { readLastScan } from '../../parked/scan/last-scan';
import { requireSettings, SCAN_ENDPOINT } from '../../settings/settings';
import { refusal } from '../../text/refusal';
import type { Handlers } from '../define';
import type { scanOperations } from './contract';

function requireEndpoint(home: string): string {
  const url = endpointOf(requireSettings(home, SCAN_ENDPOINT));
  if (!url) throw refusal('input.no-key-needed');
  return url;
}

export const handlers: Handlers<typeof scanOperations> = {
  'scan.last': (_input, { home }) => ({ last: readLastScan(home) }),
  'scan.endpoint': (_input, { home }) => ({ url: requireEndpoint(home) }),
  'scan.has-key': async (_input, { home }) => ({ hasKey: Boolean(await readKey(requireEndpoint(home))) }),

  async 'scan.key'({ key, remove }, { home }) {
    const url = requireEndpoint(home);
    if (!remove && !key) throw refusal('input.empty-key');
    await storeKey(url, remove ? undefined : key);
    return { message: `${remove ? 'Removed' : 'Stored'} the key for ${url}.` };
  },
};
