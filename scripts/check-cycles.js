// Fails if any source file is in an import cycle. Type imports and import() count too, which ESLint's plugins leave out.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import typescript from 'typescript';
import { fail, projectRoot } from './lib/run.js';

const given = process.argv.slice(2);
const folders = (given.length > 0 ? given : ['main', 'preload', 'renderer']).map((name) => resolve(projectRoot, name));
const files = new Set(
  folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /\.(ts|svelte)$/.test(path)),
);

function importsOf(file) {
  const text = readFileSync(file, 'utf8');
  const code = file.endsWith('.svelte')
    ? (text.match(/(?<=<script[^>]*>)[^]*?(?=<\/script>)/g) ?? []).join('\n')
    : text;
  return typescript.preProcessFile(code).importedFiles.flatMap(({ fileName }) => {
    const path = join(dirname(file), fileName);
    const candidates = fileName.startsWith('.') ? [path, `${path}.ts`, join(path, 'index.ts')] : [];
    return candidates.find((candidate) => files.has(candidate)) ?? [];
  });
}

const cycles = [];
const visited = new Set();

/** `importers` is the chain of files that led to this one. */
function visit(file, importers) {
  if (importers.includes(file)) cycles.push([...importers.slice(importers.indexOf(file)), file]);
  if (visited.has(file)) return;
  visited.add(file);
  for (const imported of new Set(importsOf(file))) visit(imported, [...importers, file]);
}

for (const file of files) visit(file, []);
const lines = cycles.map((cycle) => `Import cycle: ${cycle.map((file) => relative(projectRoot, file)).join(' → ')}`);
if (lines.length > 0) fail(lines.join('\n'));
