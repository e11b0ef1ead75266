import { join } from 'node:path';
import { expect, it } from 'vitest';
import { projectRoot, write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { node } from '../support/processes';

it.each([
  ['', 0],
  ["import type { A } from './a';", 1],
  ["const load = () => import('./a');", 1],
])('judges a chain of imports that ends in %j', async (lastImport, code) => {
  const folder = tempFolder();
  write(folder, 'a.ts', "import B from './B.svelte';");
  write(folder, 'B.svelte', '<script lang="ts">\n  import { c } from \'./c\';\n</script>');
  write(folder, 'c.ts', lastImport);
  const result = await node([join(projectRoot, 'scripts/check-cycles.js'), folder]);
  expect([result.code, result.stderr.includes('Import cycle')]).toEqual([code, code === 1]);
});
