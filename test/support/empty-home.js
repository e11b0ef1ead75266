import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// No test may see or change the settings of the person who runs it.
const home = realpathSync(mkdtempSync(join(tmpdir(), 'ledgerbar-home-')));
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC_|OPENAI_|XDG_\w+_HOME|GIT_|TODO_ROOT|CLAUDE|CODEX|DSH_|WORKBUDDY_|CODEBUDDY_)/.test(name)) {
    delete process.env[name];
  }
}
// Node reads these certificates at every start, which can take longer than the command under test.
delete process.env.NODE_EXTRA_CA_CERTS;
Object.assign(process.env, { HOME: home, USERPROFILE: home, LEDGERBAR_HOME: join(home, 'ledgerbar') });

afterAll(() => rmSync(home, { recursive: true, force: true }));
