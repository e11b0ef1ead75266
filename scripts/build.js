import { svelte } from '@sveltejs/vite-plugin-svelte';
import { createHash } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, mergeConfig } from 'vite';
import { listPackages, writeNotices } from './lib/notices.js';
import { projectRoot } from './lib/run.js';

const inProject = (path) => join(projectRoot, path);

/** Large tables that every program can need. They are built once, and the others refer to that file. */
const SHARED = { transliteration: '../shared/transliteration.cjs' };

const NO_ELECTRON = '\0no-electron';

/** electron-store runs on a worker thread, which has no Electron. Given a folder to write in, it needs none. */
const electronImports = {
  name: 'electron-imports',
  enforce: 'pre',
  resolveId: {
    filter: { id: /^electron$/ },
    handler: (id, importer) => (importer.includes('electron-store') ? NO_ELECTRON : { id, external: true }),
  },
  load: { filter: { id: /no-electron$/ }, handler: () => 'export default {};' },
};

/**
 * Everything but Electron is bundled, so the app ships without node_modules. Files are split only where the source
 * uses `import()`, and all go directly in `outDir`, so that each finds the package two folders up.
 */
function forNode(outDir, input, format, shared = SHARED) {
  const names = format === 'cjs' ? '[name].cjs' : '[name].js';
  return {
    root: projectRoot,
    ssr: { noExternal: true },
    plugins: [electronImports],
    resolve: { alias: [{ find: /^entities$/, replacement: inProject('scripts/lib/entities-on-demand.cjs') }] },
    build: {
      ssr: true,
      target: 'node20',
      outDir,
      rolldownOptions: {
        input,
        external: Object.keys(shared),
        // Its formatter builds tables as it loads, which a hook that only reads the settings should not pay for.
        treeshake: { moduleSideEffects: [{ test: /jsonc-parser/, sideEffects: false }] },
        // What the command line loads lazily, the app may need at once.
        checks: { ineffectiveDynamicImport: false },
        output: {
          format,
          entryFileNames: names,
          chunkFileNames: names,
          paths: shared,
        },
      },
    },
  };
}

/** What `main/cli/bin/load.ts` needs to know of a program's files. */
const manifest = {
  name: 'manifest',
  generateBundle(_options, bundle) {
    const files = Object.values(bundle).filter(({ type }) => type === 'chunk');
    const hash = createHash('sha256').update(JSON.stringify(files.map(({ fileName, code }) => [fileName, code])));
    const imports = files.map(({ fileName, imports }) => [fileName, imports.filter((name) => name in bundle)]);
    const source = JSON.stringify({ build: hash.digest('hex').slice(0, 16), imports: Object.fromEntries(imports) });
    this.emitFile({ type: 'asset', fileName: 'manifest.json', source });
  },
};

/** A program that the commands load through the code cache. */
function program(name, input, shared = SHARED) {
  const output = {
    // Code that comes from V8's cache cannot use import().
    dynamicImportInCjs: false,
    // Short ASCII source is the quickest to read. Names stay, for stack traces.
    minify: { compress: false, mangle: false, codegen: { asciiOnly: true } },
    comments: { legal: true, annotation: false, jsdoc: false },
  };
  return mergeConfig(forNode(`dist/${name}`, input, 'cjs', shared), {
    plugins: [manifest],
    build: { rolldownOptions: { output } },
  });
}

const COMMANDS = ['ledgerbar', 'todo-context'];

/** Each is built alone, so that it is one small file. */
function starter(name, index) {
  const config = forNode('dist/cli', { [name]: `main/cli/bin/${name}.ts` }, 'cjs');
  return mergeConfig(config, { build: { emptyOutDir: index === 0 } });
}

const shared = forNode(
  'dist/shared',
  { transliteration: fileURLToPath(import.meta.resolve('transliteration')) },
  'cjs',
  {},
);

const targets = {
  app: [shared, forNode('dist/app', { main: 'main/desktop/main.ts', worker: 'main/desktop/worker/thread.ts' }, 'es')],
  // A sandboxed preload script must be CommonJS.
  preload: forNode('dist/preload', { bridge: 'preload/bridge.ts' }, 'cjs'),
  // CommonJS starts faster than ES modules. Commands, hooks and the server are built apart, because a file that they
  // shared would hold all that any of them uses.
  cli: [
    shared,
    ...COMMANDS.map(starter),
    program('commands', { main: 'main/cli/run.ts', context: 'main/cli/run-context.ts', start: 'main/cli/start.ts' }),
  ],
  hook: program('hook', { main: 'main/hooks/run.ts' }),
  // One file, because a server can outlive its version, and what it loaded later would be another's or be gone.
  mcp: mergeConfig(program('mcp', { main: 'main/mcp/server.ts' }, {}), {
    build: { rolldownOptions: { output: { codeSplitting: false } } },
  }),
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
      // The warning is about downloads, and this page is read from the disk.
      chunkSizeWarningLimit: 2000,
    },
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(targets);
for (const config of new Set(chosen.flatMap((name) => targets[name]))) {
  await build({ configFile: false, logLevel: 'warn', ...mergeConfig(config, { plugins: [listPackages] }) });
}
writeNotices();
if (chosen.includes('cli')) {
  for (const name of COMMANDS) chmodSync(inProject(`dist/cli/${name}.cjs`), 0o755);
}
