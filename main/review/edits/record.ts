// A call is credited with what its own words make of the file as it was just before. The file as it is afterwards may
// already hold another session's lines, so that only shows whether the call took effect.
import { existsSync, rmSync, unlinkSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { FileEdit, TextChange } from '../../agents/events';
import { textAfter, textBefore } from '../../agents/text-change';
import { fingerprint } from '../../fs/digest';
import { realPath } from '../../fs/paths';
import { readBytes } from '../../fs/read';
import { checkoutOf } from '../../git/checkout';
import { unlessFailed } from '../../text/refusal';
import { MAX_STORED_BYTES, writePrivate } from '../store/store';
import { EditLog, type Editor } from './log';
import { cellPrintsOf, isOnlyChange } from './notebook';
import { countsOf, type Prints, printsOfText, storePrints } from './prints';

const MAX_PENDING_BYTES = 4 * MAX_STORED_BYTES;

export interface Recorder {
  home: string;
  cwd: string;
  at: number;
  editor: Editor;
  /** Whether the edits in the checkout with this log are of use to a review. */
  isWatched: (log: EditLog) => boolean;
}

interface Versions {
  announcedAt?: number;
  before: Prints;
  after?: Prints;
  /** A notebook's, as they were before. */
  cells?: Prints;
}

interface Target {
  log: EditLog;
  top: string;
  file: string;
  /** The file whose text the call starts from. */
  source: string;
  path: string;
  movedFrom: string | undefined;
  change: TextChange;
  pendingFile: string;
}

/** The file, and the folders above it, may not exist yet or any more. */
function withLinksResolved(file: string): string {
  const folder = dirname(file);
  return existsSync(file) || folder === file ? realPath(file) : join(withLinksResolved(folder), basename(file));
}

function targetsOf({ home, cwd, editor, isWatched }: Recorder, edits: FileEdit[]): Target[] {
  const moved = edits.flatMap(({ change }) => (change.kind === 'move' ? change.from : []));
  return edits.flatMap(({ path, change }) => {
    // A move keeps the authors of the lines, which a deletion would lose.
    if (change.kind === 'delete' && moved.includes(path)) return [];
    const file = withLinksResolved(resolve(cwd, path));
    const checkout = checkoutOf(dirname(file));
    const log = checkout && EditLog.of(home, checkout);
    if (!log || !isWatched(log)) return [];
    const fromTop = (each: string) => relative(checkout.top, each).split(sep).join('/');
    const source = change.kind === 'move' ? withLinksResolved(resolve(cwd, change.from)) : file;
    // Not every host gives a call an id, but each repeats the call's words when it ends.
    const pendingFile = join(log.pendingFolder, fingerprint(JSON.stringify([editor.session, file, change])));
    const movedFrom = source === file ? undefined : fromTop(source);
    return { log, top: checkout.top, file, source, path: fromTop(file), movedFrom, change, pendingFile };
  });
}

/** Empty for a file that does not exist. Undefined for one that is too large or cannot be read. */
function textOf(file: string): string | undefined {
  return existsSync(file) ? unlessFailed(() => readBytes(file, MAX_STORED_BYTES)?.toString()) : '';
}

export function announceEdits(recorder: Recorder, edits: FileEdit[]): void {
  for (const { source, change, pendingFile } of targetsOf(recorder, edits)) {
    const text = textOf(source);
    if (text === undefined) continue;
    const expected = textAfter(text, change);
    const versions: Versions = {
      announcedAt: recorder.at,
      before: printsOfText(text),
      after: expected === undefined || expected.length > MAX_STORED_BYTES ? undefined : printsOfText(expected),
      cells: change.kind === 'cell' ? cellPrintsOf(text) : undefined,
    };
    writePrivate(pendingFile, JSON.stringify(versions));
  }
}

function takePending(pendingFile: string): Versions | undefined {
  const versions = unlessFailed(() => JSON.parse(String(readBytes(pendingFile, MAX_PENDING_BYTES))) as Versions);
  if (versions) unlinkSync(pendingFile);
  return versions;
}

function versionsOf({ change }: Target, announced: Versions | undefined, text: string): Versions | undefined {
  if (announced?.after) return announced;
  if (announced?.cells && change.kind === 'cell') {
    const isSure = isOnlyChange(announced.cells, text, change.source);
    return { before: announced.before, after: isSure ? printsOfText(text) : undefined };
  }
  if (announced?.before.join() === printsOfText(text).join()) return announced;
  // A call that did not fit the file when it was announced may have been waiting for another call's edit.
  const earlier = textBefore(text, change);
  return earlier === undefined ? announced : { before: printsOfText(earlier), after: printsOfText(text) };
}

/** Some hosts report a call that failed as they do any other. */
function tookEffect({ before, after }: Versions, found: Prints): boolean {
  const was = countsOf(before);
  const expected = countsOf(after ?? found);
  const is = countsOf(found);
  const growth = (counts: Map<string, number>, print: string) =>
    Math.sign((counts.get(print) ?? 0) - (was.get(print) ?? 0));
  const differing = [...was.keys(), ...expected.keys()].filter((print) => growth(expected, print) !== 0);
  if (differing.length === 0) return found.join() !== before.join();
  return differing.some((print) => growth(is, print) === growth(expected, print));
}

export function recordEdits(recorder: Recorder, edits: FileEdit[]): void {
  const { at, editor } = recorder;
  for (const target of targetsOf(recorder, edits)) {
    const { log, top, file, source, path, movedFrom } = target;
    log.notePresence(editor, at);
    const announced = takePending(target.pendingFile);
    const text = textOf(file);
    const versions = text === undefined ? undefined : versionsOf(target, announced, text);
    const isDone = movedFrom ? !existsSync(source) : !versions || tookEffect(versions, printsOfText(text ?? ''));
    if (!isDone) continue;
    const stored = versions?.after && {
      announcedAt: versions.announcedAt,
      before: storePrints(log.store, versions.before),
      after: storePrints(log.store, versions.after),
    };
    log.append({ kind: 'edit', at, ...editor, top, path, movedFrom, ...stored });
  }
}

export function forgetEdits(recorder: Recorder, edits: FileEdit[]): void {
  for (const { pendingFile } of targetsOf(recorder, edits)) rmSync(pendingFile, { force: true });
}
