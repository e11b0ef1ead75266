import type { SourceWaitRow, Tool } from '../../main/desktop/panel-types';
import { TOOL_NAMES } from '../../main/sources/tools';
import { app } from '../state/app.svelte';
import { nav } from '../state/nav.svelte';
import { attempt, toast } from '../state/toast.svelte';
import type { SourceListItem } from './source-rows.svelte';

export const toolName = (tool: Tool): string => (tool === 'checklist' ? app.text.sources.checklist : TOOL_NAMES[tool]);

export function openSource({ root, source }: SourceListItem): void {
  nav.open({ kind: 'source', root, id: source.path });
}

export function openWait({ root, path, item }: SourceWaitRow): void {
  nav.open({ kind: 'source', root, id: path, item });
}

export async function dismissWait({ root, ref, mark, title }: SourceWaitRow): Promise<void> {
  const reply = await attempt('sources.dismiss', { root, ref, mark });
  if (reply.ok) toast.show(app.text.sources.dismissed(title), () => attempt('sources.restore', { root, ref }));
}
