import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { read, write } from './folders';

export function shellProgram(folder, name, body) {
  write(folder, name, `#!/bin/sh\n${body}\n`);
  chmodSync(join(folder, name), 0o755);
  return join(folder, name);
}

/** Stands in for Codex in `folder`. Returns a function that lists its runs, each as its folder, CODEX_HOME and arguments. */
export function recordingCodex(folder, ending = '') {
  shellProgram(folder, 'codex', `printf '%s\\0' "$PWD" "$CODEX_HOME" "$@" END >> '${folder}/runs'\n${ending}`);
  return () => {
    const runs = existsSync(join(folder, 'runs')) ? read(folder, 'runs').split('\0END\0') : [];
    return runs.slice(0, -1).map((run) => run.split('\0'));
  };
}
