import { diffLines } from 'diff';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { replaceFile } from '../files/durable';
import { readJson } from '../files/json';
import { MEGABYTE } from '../files/limits';
import { splitLines, usualLineEnd } from '../files/lines';
import { realPath } from '../files/paths';
import { readText } from '../files/read';
import { Refusal } from '../files/refusal';
import { type ConfigEdit, pluginFolder, setups, type Wish } from './hosts';
import { addEntry, removeEntry } from './json-edit';
import { launcherPath, writeLauncher } from './launcher';
import { type Host, HOSTS } from './names';

const EMPTY_JSON = '{}\n';

/** What was added to one of a host's files, so that exactly that can be taken out. */
const additionSchema = z.object({
  file: z.string(),
  isNew: z.boolean(),
  /** The text of a JSON file that held only white space. */
  blank: z.optional(z.string()),
  blocks: z.array(z.string()),
  entries: z.array(
    z.object({
      path: z.array(z.string()),
      value: z.unknown(),
      isItem: z.optional(z.boolean()),
      depth: z.number(),
      replaced: z.optional(z.string()),
    }),
  ),
});
const recordSchema = z.object({ taskList: z.boolean(), additions: z.array(additionSchema) });
type Addition = z.infer<typeof additionSchema>;

const recordFile = (home: string, host: Host) => join(home, 'connections', `${host}.json`);
/** People keep these files in a dotfiles repository, behind a link. */
const readConfig = (file: string) => readText(realPath(file), 16 * MEGABYTE);

export const isConnected = (home: string, host: Host): boolean => existsSync(recordFile(home, host));

/** A block that has been edited is found by its first lines, and ends at the next blank line or block. */
function withoutBlock(text: string, block: string): string {
  if (text.includes(block)) return text.replace(block, '');
  const head = /^\[.*|^- insert:\s+- id: .*/m.exec(block)?.[0].trim() ?? block;
  const start = text.indexOf(head);
  if (start < 0 || !head.includes('ledgerbar')) return text;
  const length = text.slice(start + head.length).search(/\n(?=\s*$|\s*\[|- |#)/m);
  return text.slice(0, start) + (length < 0 ? '' : text.slice(start + head.length + length + 1));
}

function undo(text: string | undefined, { file, isNew, blank, blocks, entries }: Addition): string | undefined {
  if (text === undefined) return undefined;
  const left = entries.reduceRight(
    (rest, entry) => removeEntry(rest, entry, file),
    blocks.reduceRight(withoutBlock, text),
  );
  if (left !== EMPTY_JSON && left !== '') return left;
  return isNew ? undefined : (blank ?? left);
}

function redo(before: string | undefined, edit: ConfigEdit): { text: string; addition: Addition } {
  const addition: Addition = { file: edit.file, isNew: before === undefined, blocks: [], entries: [] };
  let text = before ?? '';
  if ('blocks' in edit) {
    for (const block of edit.blocks(text)) {
      const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
      addition.blocks.push((gap + block).replaceAll('\n', usualLineEnd(text)));
      text += addition.blocks.at(-1) ?? '';
    }
    return { text, addition };
  }
  if (text.trim() === '') [addition.blank, text] = [text, EMPTY_JSON];
  for (const entry of edit.entries) {
    const result = addEntry(text, entry, edit.file);
    text = result.text;
    if (result.added) addition.entries.push(result.added);
  }
  return { text, addition };
}

/** Whether a file still has all that was added to it, which then need not move. */
function isIntact(text: string, { file, blocks, entries }: Addition): boolean {
  return blocks.every((block) => text.includes(block)) && entries.every((entry) => !addEntry(text, entry, file).added);
}

const essenceOf = ({ blocks, entries }: Addition) =>
  JSON.stringify([blocks.map((block) => block.trim()), entries.map(({ path, value }) => [path, value])]);

/** Works out what connecting a host, or disconnecting it, would change. Nothing is written before `apply`. */
export function planConnection(host: Host, isWanted: boolean, wish: Omit<Wish, 'taskList'> & { taskList?: boolean }) {
  const { home, env } = wish;
  const record = readJson(recordFile(home, host), recordSchema);
  const taskList = wish.taskList ?? record?.taskList ?? false;
  const setup = isWanted ? setups[host]({ home, env, taskList }) : { own: {}, edits: [], advice: '' };
  const additions: Addition[] = [];

  const files = [...new Set([...(record?.additions ?? []), ...setup.edits].map(({ file }) => file))].flatMap((file) => {
    const [known, edit] = [
      record?.additions.find((each) => each.file === file),
      setup.edits.find((each) => each.file === file),
    ];
    const before = readConfig(file);
    const bare = known ? undo(before, known) : before;
    const redone = edit && redo(bare, edit);
    const isSettled =
      known &&
      redone &&
      before !== undefined &&
      essenceOf(known) === essenceOf(redone.addition) &&
      isIntact(before, known);
    if (redone) additions.push(isSettled ? known : redone.addition);
    const after = isSettled ? before : (redone?.text ?? bare);
    return after === before ? [] : { file, before, after };
  });

  function save(file: string, text: string, beforeRename?: () => void): void {
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, text, { mode: 0o600, beforeRename });
  }

  function apply(): void {
    if (isWanted) {
      writeLauncher(home, env);
      for (const [file, text] of Object.entries(setup.own)) save(file, text);
      save(recordFile(home, host), JSON.stringify({ taskList, additions }, null, 2));
    }
    for (const { file, before, after } of files) {
      const assertUnchanged = () => {
        if (readConfig(file) !== before) throw new Refusal('changed', `${file} was changed meanwhile. Try again.`);
      };
      if (after === undefined) rmSync(file);
      else save(realPath(file), after, assertUnchanged);
    }
    if (isWanted) return;
    for (const path of [pluginFolder(home, host), recordFile(home, host)])
      rmSync(path, { recursive: true, force: true });
  }

  const changes = files.map(({ file, before, after }) => {
    const parts = diffLines(before ?? '', after ?? '');
    const lines = (side: 'added' | 'removed') => parts.flatMap((part) => (part[side] ? splitLines(part.value) : []));
    const description = before === undefined ? 'Create' : after === undefined ? 'Delete' : 'Change';
    return { file, description, removed: lines('removed'), added: lines('added') };
  });
  return {
    changes,
    ownFiles: isWanted ? [launcherPath(home), ...Object.keys(setup.own)] : [],
    advice: setup.advice,
    apply,
  };
}

/** After an upgrade or a move, points the launcher at this version and renews our own plugin files. */
export function renewConnections(home: string, env: NodeJS.ProcessEnv): void {
  if (existsSync(launcherPath(home))) writeLauncher(home, env);
  for (const host of HOSTS.filter((each) => isConnected(home, each))) {
    for (const [file, text] of Object.entries(setups[host]({ home, env, taskList: false }).own)) {
      if (readConfig(file) === text) continue;
      mkdirSync(dirname(file), { recursive: true });
      replaceFile(file, text);
    }
  }
}
