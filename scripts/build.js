import { svelte } from '@sveltejs/vite-plugin-svelte';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { projectRoot } from './lib/run.js';

const inProject = (path) => join(projectRoot, path);

/** Everything but Electron is bundled, so the app ships without node_modules. */
function forNode(outDir, input, format, groups) {
  const names = format === 'cjs' ? '[name].cjs' : '[name].js';
  return {
    root: projectRoot,
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'node20',
      outDir,
      rolldownOptions: {
        input,
        external: ['electron'],
        // Its formatter builds tables as it loads, which a hook that only reads the settings should not pay for.
        treeshake: { moduleSideEffects: [{ test: /jsonc-parser/, sideEffects: false }] },
        // What the command line loads lazily, the app may need at once.
        checks: { ineffectiveDynamicImport: false },
        output: {
          format,
          entryFileNames: names,
          chunkFileNames: `chunks/${names}`,
          codeSplitting: groups && { groups },
        },
      },
    },
  };
}

/** Modules that are loaded together go in one file, with what they import, since each file takes a while to load. */
const together = (groups) =>
  Object.entries(groups).map(([name, modules], index) => ({
    name,
    test: (id) => modules.some((module) => id.replaceAll('\\', '/').endsWith(`/main/${module}.ts`)),
    priority: 10 - index,
  }));

const commandGroups = together({
  core: [
    'cli/terminal',
    'cli/arguments',
    'operations/call',
    'operations/process-context',
    'operations/reading/contract',
  ],
  writing: ['operations/change-ledger'],
});
const hookGroups = together({
  base: [
    'agents/sessions/journal',
    'operations/process-context',
    'hosts/protocol/tool-calls',
    'agents/sessions/prompt',
  ],
  counting: ['agents/accounting/after-tool'],
  reading: ['ledger/locate', 'git/checkout'],
  turn: ['agents/turns/start'],
});

const commands = { ledgerbar: 'main/cli/ledgerbar.ts', 'todo-context': 'main/cli/todo-context.ts' };

const targets = {
  app: forNode('dist/app', { main: 'main/desktop/main.ts' }, 'es'),
  // A sandboxed preload script must be CommonJS.
  preload: forNode('dist/preload', { bridge: 'preload/bridge.ts' }, 'cjs'),
  // CommonJS starts faster than ES modules.
  cli: forNode('dist/cli', { ...commands, start: 'main/cli/start.ts' }, 'cjs', commandGroups),
  hook: forNode('dist/hook', { main: 'main/hooks/run.ts' }, 'cjs', hookGroups),
  mcp: forNode('dist/mcp', { main: 'main/mcp/server.ts' }, 'cjs'),
  renderer: {
    root: inProject('renderer'),
    base: './',
    plugins: [svelte({ configFile: false })],
    build: {
      outDir: inProject('dist/renderer'),
      emptyOutDir: true,
      target: 'chrome140',
      modulePreload: false,
      cssCodeSplit: false,
    },
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(targets);
for (const name of chosen) await build({ configFile: false, logLevel: 'warn', ...targets[name] });
if (chosen.includes('cli')) {
  for (const name of Object.keys(commands)) chmodSync(inProject(`dist/cli/${name}.cjs`), 0o755);
}
