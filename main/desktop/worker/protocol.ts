import type { Reply, Written } from '../../operations/define';

export interface ScanProgress {
  folders: number;
  found: number;
}

export type ToWorker = { kind: 'run'; id: number; name: string; input: unknown } | { kind: 'cancel'; id: number };

export type FromWorker =
  | { kind: 'progress'; id: number; progress: ScanProgress }
  | { kind: 'done'; id: number; reply: Reply<unknown>; written: Written[] };
