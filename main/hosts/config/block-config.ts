import { usualLineEnd } from '../../text/lines';
import type { ConfigFile } from './config-file';

/** A part of a TOML or YAML file, which is added at its end. */
export interface Block {
  text: string;
  /** Its first line, by which it is known in a record. */
  head: string;
  isWanted: boolean;
  /** A setting of the host's own, which only the record can show to be ours. The host runs us without it. */
  isHostSetting?: boolean;
  isIn(text: string): boolean;
  /** Adds to the block in a text what an earlier version left out of it. */
  completeIn?(text: string): string;
  /** Refuses a text that the block cannot be added to. */
  assertFits(text: string): void;
  /** `isRecorded` says that the text holds the block exactly as it was added, perhaps for a home that has moved. */
  removeFrom(text: string, isRecorded: boolean): string;
}

/** The same block, in which words that an earlier version wrote are brought up to date where they stand. */
export function renewing(block: Block, earlier: string, current: string): Block {
  return {
    ...block,
    completeIn(text) {
      const asInText = (words: string) => words.replaceAll('\n', usualLineEnd(text));
      return (block.completeIn?.(text) ?? text).replace(asInText(earlier), () => asInText(current));
    },
  };
}

/** Each line with its line break. */
export const linesOf = (text: string): string[] => text.split(/(?<=\n)/);

/** Leaves out some parts, and the blank line before each run of them, so that no gap grows. */
export function joinWithout(parts: string[], isRemoved: (index: number) => boolean): string {
  const isGap = (part: string, index: number) => part.trim() === '' && isRemoved(index + 1);
  return parts.filter((part, index) => !isRemoved(index) && !isGap(part, index)).join('');
}

const wordsOf = (text: string) =>
  linesOf(text)
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');

function remove(text: string, block: Block, recorded: string | undefined): string {
  if (block.isHostSetting && recorded === undefined) return text;
  const isRecorded = recorded !== undefined && text.includes(recorded);
  const left = block.removeFrom(text, isRecorded);
  // Cutting out the recorded text also restores the white space, but is right only if nothing has joined the block.
  const exact = isRecorded ? text.replace(recorded, '') : left;
  return wordsOf(exact) === wordsOf(left) ? exact : left;
}

export function blockConfig(file: string, blocks: Block[]): ConfigFile {
  const recordOf = ({ head }: Block, recorded: string[]) => recorded.find((each) => each.includes(head));
  const removeAll = (text: string, some: Block[], recorded: string[]) =>
    some.reduceRight((rest, block) => remove(rest, block, recordOf(block, recorded)), text);

  return {
    file,
    isConnected: (text) => blocks.every((block) => block.isHostSetting ?? block.isIn(text)),

    connect(before, known) {
      const outdated = blocks.filter((block) => !block.isWanted || !block.isIn(before));
      let text = removeAll(before, outdated, known.blocks);
      const recorded: string[] = [];
      for (const block of blocks.filter(({ isWanted }) => isWanted)) {
        if (block.isIn(text)) {
          const earlier = recordOf(block, known.blocks);
          if (earlier !== undefined) recorded.push(block.completeIn?.(earlier) ?? earlier);
          text = block.completeIn?.(text) ?? text;
          continue;
        }
        block.assertFits(text);
        const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
        const added = (gap + block.text).replaceAll('\n', usualLineEnd(text));
        recorded.push(added);
        text += added;
      }
      return { text, addition: { ...known, blocks: recorded } };
    },

    disconnect: (text, known) => removeAll(text, blocks, known.blocks),
  };
}
