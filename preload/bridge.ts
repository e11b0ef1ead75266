import { contextBridge, ipcRenderer, type IpcRendererEvent, webUtils } from 'electron';
import type { PanelEvents } from '../main/desktop/contract';
import type { PanelOperations } from '../main/desktop/ipc';
import type { InputOf } from '../main/operations/define';

/** Replies and events are JSON text; the page's `api.ts` gives them their types. */
const bridge = {
  invoke: <Name extends keyof PanelOperations>(name: Name, input: InputOf<PanelOperations[Name]>) =>
    ipcRenderer.invoke('ledgerbar:call', name, input) as Promise<string>,

  /** Takes files, not paths, so that a script in the page cannot name a folder that nobody dropped. */
  addDropped: (files: File[]) =>
    ipcRenderer.invoke('ledgerbar:drop', {
      paths: files.map((file) => webUtils.getPathForFile(file)),
    }) as Promise<string>,

  subscribe(name: keyof PanelEvents, listener: (payload: string) => void): () => void {
    const relay = (_event: IpcRendererEvent, sent: string, payload: string) => {
      if (sent === name) listener(payload);
    };
    ipcRenderer.on('ledgerbar:event', relay);
    return () => void ipcRenderer.off('ledgerbar:event', relay);
  },
};

export type Bridge = typeof bridge;

contextBridge.exposeInMainWorld('ledgerbar', bridge);
