import type { Failure, InputOf, OutputOf, PanelEvents, PanelOperations, Reply } from '../main/desktop/panel-types';
import type { Bridge } from '../preload/bridge';

export type Name = keyof PanelOperations;
export type Input<N extends Name> = InputOf<PanelOperations[N]>;
export type Output<N extends Name> = OutputOf<PanelOperations[N]>;

const bridge = (window as unknown as { ledgerbar: Bridge }).ledgerbar;

export async function call<N extends Name>(name: N, input: Input<N>): Promise<Reply<Output<N>>> {
  return JSON.parse(await bridge.invoke(name, input)) as Reply<Output<N>>;
}

export const failureIn = (reply: Reply<unknown>): Failure | undefined => (reply.ok ? undefined : reply);

export async function addDropped(files: File[]): Promise<Reply<string | undefined>> {
  return JSON.parse(await bridge.addDropped(files)) as Reply<string | undefined>;
}

export function subscribe<N extends keyof PanelEvents>(
  name: N,
  listener: (payload: PanelEvents[N]) => void,
): () => void {
  return bridge.subscribe(name, (payload) => listener(JSON.parse(payload) as PanelEvents[N]));
}
