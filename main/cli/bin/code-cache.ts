import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Script } from 'node:vm';
import { fingerprint } from '../../fs/digest';

/** Another build's code is kept this long, since two installations can share a home. */
const KEPT_MS = 24 * 60 * 60 * 1000;
/** A record starts with the length of its code, which V8 wants aligned to eight bytes. The source comes last. */
const HEADER_BYTES = 8;

/** Finding out whether a run compiled more takes milliseconds, so only one run in this many does. */
const RUNS_PER_TOP_UP = 8;
/** Less than this is compiled too quickly to be worth a write. */
const TOP_UP_BYTES = 8 * 1024;

/** What is in the cache gets run, so `sudo` must neither use a user's cache nor leave its own there. */
function isOwnFolder(path: string): boolean {
  try {
    const { uid } = statSync(path);
    return uid === (process.getuid?.() ?? uid);
  } catch {
    return false;
  }
}

function discard(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // It only takes up room.
  }
}

/**
 * Scripts with the code that V8 compiled from them, in Ledgerbar's home: a folder for each build and runtime.
 *
 * V8 can crash on damaged code, so a file holds its record twice and is used only if the two agree. Comparing them is
 * far quicker than loading a module that can hash.
 */
export class CodeCache {
  readonly #folder: string;
  /** Not until something else has made the home, so that a command which only reads leaves nothing behind. */
  readonly #isUsable: boolean;
  readonly #topsUp = Math.random() * RUNS_PER_TOP_UP < 1;
  readonly #unsaved: { key: string; source: string; script: Script; knownBytes: number }[] = [];

  constructor(home: string, program: string, build: string) {
    const { node, v8 } = process.versions;
    this.#folder = join(home, 'code-cache', program, `${build}-${node}-${v8}-${process.arch}`);
    this.#isUsable = isOwnFolder(home);
  }

  read(key: string): { source: string; code: Buffer } | undefined {
    if (!this.#isUsable) return undefined;
    try {
      const stored = readFileSync(this.#pathOf(key));
      const record = stored.subarray(0, stored.length >> 1);
      if (!record.equals(stored.subarray(record.length))) return undefined;
      const codeBytes = record.readUInt32LE();
      const sourceStart = HEADER_BYTES + codeBytes;
      if (codeBytes === 0 || sourceStart >= record.length) return undefined;
      return { code: record.subarray(HEADER_BYTES, sourceStart), source: record.toString('utf8', sourceStart) };
    } catch {
      return undefined;
    }
  }

  /** By then the script also holds the functions that were compiled as they were called. */
  saveAtExit(key: string, source: string, script: Script, knownBytes = -Infinity): void {
    if (!this.#isUsable) return;
    if (this.#unsaved.length === 0) process.once('exit', () => this.#save());
    this.#unsaved.push({ key, source, script, knownBytes });
  }

  /** The run that saved a script may have called little of it: another command, or a hook where there was no ledger. */
  topUpNowAndThen(key: string, source: string, script: Script, knownBytes: number): void {
    if (this.#topsUp) this.saveAtExit(key, source, script, knownBytes);
  }

  #pathOf(key: string): string {
    return join(this.#folder, fingerprint(key));
  }

  #save(): void {
    const temporary = join(this.#folder, `${process.pid}.tmp`);
    try {
      this.#prepareFolder();
      for (const { key, source, script, knownBytes } of this.#unsaved) {
        const code = script.createCachedData();
        if (code.length < knownBytes + TOP_UP_BYTES) continue;
        const header = Buffer.alloc(HEADER_BYTES);
        header.writeUInt32LE(code.length);
        const record = [header, code, Buffer.from(source)];
        writeFileSync(temporary, Buffer.concat([...record, ...record]), { mode: 0o600 });
        renameSync(temporary, this.#pathOf(key));
      }
    } catch {
      // In a sandbox or on a full disk, the next run compiles again.
      discard(temporary);
    }
  }

  #prepareFolder(): void {
    const builds = dirname(this.#folder);
    // One level at a time, so that a home which was deleted meanwhile is not made again.
    for (const folder of [dirname(builds), builds, this.#folder]) {
      if (!isOwnFolder(folder)) mkdirSync(folder, { mode: 0o700 });
    }
    accessSync(this.#folder, constants.W_OK);
    for (const name of readdirSync(builds)) {
      const folder = join(builds, name);
      if (folder !== this.#folder && Date.now() - statSync(folder).mtimeMs > KEPT_MS) discard(folder);
    }
  }
}
