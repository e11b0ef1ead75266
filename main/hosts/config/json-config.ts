import type { JSONPath } from 'jsonc-parser';
import {
  type AddedEntry,
  addEntry,
  type JsonEntry,
  removeAt,
  removeEntry,
  replaceAt,
  valueAt,
} from '../../text/json-edit';
import type { Addition, ConfigFile } from './config-file';

export const EMPTY_JSON = '{}\n';

/** A value to put in place of the one at a path below an entry's. */
export interface Renewal {
  below: JSONPath;
  value: unknown;
}

export interface HostEntry extends JsonEntry {
  /**
   * Given what the file has at `path`: the paths below it that are ours, with `[]` for all of it. A setting of the
   * host's own has none, since only the record can tell that we set it.
   */
  findOurs?: (found: unknown) => JSONPath[];
  /**
   * The parts of ours at `path` that are out of date. `written` has what earlier versions recorded there. They are
   * renewed where they stand, because a host may remember its approval of the user's own hooks by their positions.
   */
  findOutdated?: (found: unknown, written: unknown[]) => Renewal[];
  /** Whether what is at `path` works. Without it, anything of ours there does. */
  works?: (found: unknown) => boolean;
  /** The host runs us without it. */
  isOptional?: boolean;
  /** It lets agents do something without asking. */
  isPermission?: boolean;
}

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
const isSameEntry = (one: JsonEntry, other: JsonEntry) => isSame([one.path, one.value], [other.path, other.value]);

export function jsonConfig(file: string, entries: HostEntry[]): ConfigFile {
  function isWorking(text: string, { path, findOurs, works }: HostEntry): boolean {
    const found = valueAt(text, path, file);
    return works ? works(found) : (findOurs?.(found).length ?? 0) > 0;
  }

  const undo = (text: string, added: AddedEntry[]) =>
    added.reduceRight((rest, entry) => removeEntry(rest, entry, file), text);

  /** For entries that have been edited since, or that no record knows. */
  function removeOurs(text: string, { path, findOurs }: HostEntry, known: Addition): string {
    const recorded = known.entries.find((each) => isSame(each.path, path));
    // Without a record the outermost container stays, since a host may insist on it.
    const depth = Math.min(1, ...known.entries.filter((each) => each.path[0] === path[0]).map((each) => each.depth));
    const found = findOurs?.(valueAt(text, path, file)) ?? [];
    return found.reduceRight(
      (rest, below) => removeAt(rest, [...path, ...below], { depth, replaced: recorded?.replaced }, file),
      text,
    );
  }

  function renew(text: string, { path, findOutdated }: HostEntry, outdated: AddedEntry[]): string {
    const written = outdated.filter((added) => isSame(added.path, path)).map(({ value }) => value);
    const renewals = findOutdated?.(valueAt(text, path, file), written) ?? [];
    return renewals.reduce((rest, { below, value }) => replaceAt(rest, [...path, ...below], value, file), text);
  }

  /** The record of an entry, once it has been renewed. */
  function asRenewed(added: AddedEntry): AddedEntry {
    const entry = entries.find(({ path, findOutdated }) => findOutdated && isSame(path, added.path));
    return entry ? { ...added, value: entry.value } : added;
  }

  const isConnected = (text: string) =>
    text.trim() !== '' && entries.every((entry) => entry.isOptional === true || isWorking(text, entry));

  return {
    file,
    isConnected,

    connect(before, known) {
      const isBlank = before.trim() === '';
      const isWanted = (added: AddedEntry) => entries.some((entry) => isSameEntry(entry, added));
      const outdated = known.entries.filter((added) => !isWanted(added));
      let text = isBlank ? EMPTY_JSON : entries.reduce((rest, entry) => renew(rest, entry, outdated), before);
      text = undo(text, outdated);
      let recorded = isBlank ? [] : known.entries.map(asRenewed).filter(isWanted);
      // A permission that is missing from a working connection was taken out by the user, and is not granted again.
      const wasConnected = isConnected(before);
      for (const entry of entries) {
        if (isWorking(text, entry) || (entry.isPermission && wasConnected)) continue;
        const { path, value, isItem } = entry;
        const result = addEntry(text, { path, value, isItem }, file);
        text = result.text;
        if (result.added) recorded = [...recorded.filter((added) => !isSameEntry(added, entry)), result.added];
      }
      return { text, addition: { ...known, ...(isBlank && { blank: before }), entries: recorded } };
    },

    disconnect(before, known) {
      if (before.trim() === '') return before;
      const undone = undo(before, known.entries);
      // What has just been put back was there before us, however much it looks like ours.
      const isPutBack = ({ path }: HostEntry) =>
        known.entries.some((added) => isSame(added.path, path) && added.replaced !== undefined) &&
        !isSame(valueAt(undone, path, file), valueAt(before, path, file));
      const text = entries.reduceRight(
        (rest, entry) => (isPutBack(entry) ? rest : removeOurs(rest, entry, known)),
        undone,
      );
      return text === EMPTY_JSON ? (known.blank ?? text) : text;
    },
  };
}
