import { ipcMain, type IpcMainInvokeEvent } from 'electron';
import * as z from 'zod/mini';
import { message } from '../text/message';
import { refusal } from '../text/refusal';
import { operations } from '../operations';
import { runHandler } from '../operations/areas';
import { call } from '../operations/call';
import { define, failureOf, type Operation, PANEL } from '../operations/define';
import type { DesktopParts } from './parts';
import { PAGE_URL } from './page';
import { shellOperations } from './shell-operations';

export type PanelOperations = typeof operations & ReturnType<typeof shellOperations>;

/** Wraps an operation so that it reaches only the repositories on the owner's list, and never blocks this thread. */
function forPage(operation: Operation, { workspace, worker }: DesktopParts): Operation {
  return {
    ...operation,
    run(input, context) {
      if (typeof input.root === 'string') {
        workspace.require(input.root);
      } else if ('root' in operation.input.shape && input.all !== true) {
        throw refusal('input.field', { field: 'root', fault: message('input.required') });
      }
      const mayBlock = 'effect' in operation && operation.effect !== 'reads';
      return mayBlock
        ? worker.run('operation', { name: operation.name, input })
        : runHandler(operation, input, context);
    },
  };
}

/** Answers the page. Replies cross as JSON text, which the bridge copies far faster than a tree of objects. */
export function serveIpc(desktop: DesktopParts): () => void {
  const table = new Map<unknown, Operation>(Object.entries({ ...operations, ...shellOperations(desktop) }));
  const addDropped = define({
    summary: 'Add the folders dropped on the panel.',
    input: z.strictObject({ paths: z.array(z.string().check(z.minLength(1))) }),
    callers: PANEL,
    run: ({ paths }) => desktop.importer.paths(paths),
  });

  async function answer({ senderFrame }: IpcMainInvokeEvent, operation: Operation | undefined, input: unknown) {
    const isPanel = senderFrame === desktop.panel.window.webContents.mainFrame && senderFrame.url === PAGE_URL;
    if (!isPanel || !operation) return JSON.stringify(failureOf(refusal('desktop.no-such-operation')));
    return JSON.stringify(await call(forPage(operation, desktop), input, desktop.context));
  }

  ipcMain.handle('ledgerbar:call', (event, name: unknown, input: unknown) => answer(event, table.get(name), input));
  ipcMain.handle('ledgerbar:drop', (event, input: unknown) => answer(event, addDropped, input));
  return () => {
    for (const channel of ['ledgerbar:call', 'ledgerbar:drop']) ipcMain.removeHandler(channel);
  };
}
