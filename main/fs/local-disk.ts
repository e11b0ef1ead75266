import { statfsSync } from 'node:fs';
import { unlessFailed } from '../text/refusal';

/** As Linux's `statfs` numbers them. */
const LOCAL_FILE_SYSTEMS = {
  ext: 0xef53,
  xfs: 0x58465342,
  btrfs: 0x9123683e,
  f2fs: 0xf2f52010,
  zfs: 0x2fc12fc1,
  tmpfs: 0x01021994,
  overlay: 0x794c7630,
};

/**
 * Whether a folder is known to be on a local disk, where a file's times are always current. A network disk, or a folder
 * shared with a virtual machine, may give those of a minute ago. Only Linux says which kind it is.
 */
export function isOnLocalDisk(folder: string): boolean {
  if (process.platform !== 'linux') return false;
  const type = unlessFailed(() => statfsSync(folder).type);
  return type !== undefined && Object.values(LOCAL_FILE_SYSTEMS).includes(type);
}
