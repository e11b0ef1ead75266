import { refusal } from '../../text/refusal';
import { type Block, joinWithout, linesOf } from '../config/block-config';

// DSH's patch file is a YAML list. Each `- insert:` in it holds a list of plugins, and ours has the id `ledgerbar`.

const OUR_ID = /^[ -]+id: *(['"]?)ledgerbar\1\s*(#.*\s*)?$/;

const isContent = (line: string) => !/^\s*(#|$)/.test(line);
const indentOf = (line: string) => line.search(/\S/);

/** The numbers of the lines of the list item that starts at `start`, without comments and blank lines. */
function itemAt(lines: string[], start: number): number[] {
  const indent = indentOf(lines[start] ?? '');
  const next = lines.findIndex((line, index) => index > start && isContent(line) && indentOf(line) <= indent);
  const end = next < 0 ? lines.length : next;
  return lines.flatMap((line, index) => (index >= start && index < end && isContent(line) ? index : []));
}

/** The lines of our plugin, with its `- insert:` if the user has put nothing else under that. */
function linesToRemove(lines: string[], idAt: number): number[] {
  const above = lines.slice(0, idAt + 1);
  const dashColumn = (lines[idAt] ?? '').indexOf('id:') - '- '.length;
  const start = above.findLastIndex((line) => indentOf(line) === dashColumn && line[dashColumn] === '-');
  const insertAt = above.findLastIndex((line) => line.startsWith('-'));
  if (start <= insertAt || !lines[insertAt]?.startsWith('- insert:')) return [];
  const plugin = itemAt(lines, start);
  const whole = itemAt(lines, insertAt);
  return whole.length === plugin.length + 1 ? whole : plugin;
}

export function dshPatch(file: string, plugin: string, config: object): Block {
  const name = JSON.stringify(plugin);
  const isIn = (text: string) =>
    linesOf(text).some((line) => isContent(line) && (line.includes(plugin) || line.includes(name)));
  return {
    head: 'id: ledgerbar',
    text: `- insert:\n    - id: ledgerbar\n      name: ${name}\n      config: ${JSON.stringify(config)}\n`,
    isWanted: true,
    isIn,
    assertFits(text) {
      const lines = linesOf(text.replace(/^\uFEFF/, ''));
      const first = lines.find((line) => isContent(line) && !line.startsWith('---')) ?? '- ';
      if (first.startsWith('-')) return;
      throw refusal('hosts.not-a-list', { file });
    },
    removeFrom(text, isRecorded) {
      const byteOrderMark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
      const lines = linesOf(text.slice(byteOrderMark.length));
      const items = lines.flatMap((line, index) => (OUR_ID.test(line) ? [linesToRemove(lines, index)] : []));
      const ours = items.filter((item) => isRecorded || item.some((index) => isIn(lines[index] ?? ''))).flat();
      const left = byteOrderMark + joinWithout(lines, (index) => ours.includes(index));
      if (!isIn(left)) return left;
      throw refusal('hosts.plugin-rewritten', { file });
    },
  };
}
