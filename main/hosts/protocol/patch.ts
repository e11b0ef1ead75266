// The patches of Codex's `apply_patch`, which are no unified diffs: they have no line numbers.
import type { FileEdit, PatchHunk } from '../../agents/events';
import { splitLines } from '../../text/lines';

function hunksIn(lines: string[]): PatchHunk[] {
  const hunks: PatchHunk[] = [];
  for (const line of lines) {
    const isHeading = line.startsWith('@@');
    let hunk = hunks.at(-1);
    if (!hunk || isHeading) {
      hunk = { heading: isHeading ? line.slice(3) : '', oldLines: [], newLines: [], isAtEnd: false };
      hunks.push(hunk);
    }
    if (line.startsWith('*** End of File')) hunk.isAtEnd = true;
    if (/^([- ]|$)/.test(line)) hunk.oldLines.push(line.slice(1));
    if (/^([+ ]|$)/.test(line)) hunk.newLines.push(line.slice(1));
  }
  return hunks;
}

function editsInPart(part: string): FileEdit[] {
  const [header = '', ...lines] = splitLines(part.replace(/(\r?\n)+(\*\*\* End Patch[^]*)?$/, ''));
  const [, action, name] = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(header) ?? [];
  const path = name?.trim();
  if (!path) return [];
  if (action === 'Delete') return [{ path, change: { kind: 'delete' } }];
  const changedLines = lines.flatMap((line) => (/^[-+]/.test(line) ? line.slice(1) : []));
  if (action === 'Add') {
    return [{ path, change: { kind: 'create', text: changedLines.map((line) => `${line}\n`).join('') } }];
  }
  const target = /^\*\*\* Move to: (.+)/m.exec(part)?.[1]?.trim();
  const hunks = hunksIn(lines.filter((line) => !line.startsWith('*** Move to: ')));
  if (!target) return [{ path, change: { kind: 'patch', changedLines, hunks } }];
  return [
    { path, change: { kind: 'delete' } },
    { path: target, change: { kind: 'move', from: path, hunks } },
  ];
}

export function editsInPatch(patch: string): FileEdit[] {
  return patch.split(/^(?=\*\*\* (?:Add|Update|Delete) File: )/m).flatMap(editsInPart);
}
