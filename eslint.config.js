import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Lowest first. A folder imports from its own layer and those below it. */
const layers = [
  ['text'],
  ['fs'],
  ['git', 'settings'],
  ['repos'],
  ['ledger', 'parked', 'memory'],
  ['agents', 'review', 'sources'],
  ['hosts'],
  ['workspace'],
  ['notifications'],
  ['operations'],
  ['cli', 'mcp', 'hooks', 'desktop'],
];

const electron = { regex: '^electron(-store)?(/|$)', message: 'Only main/desktop and preload may use Electron.' };
const outsideOf = (folders) => `^(\\.\\./)+(${folders.join('|')})(/|$)`;
const restrict = (files, patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

const layerRules = layers.flatMap((folders, depth) =>
  folders.map((folder) => {
    const above = new Set([...layers.slice(depth + 1).flat(), 'preload', 'renderer', 'desktop']);
    above.delete(folder);
    const upward = { regex: outsideOf([...above]), message: `main/${folder} may not import from a higher layer.` };
    const config = restrict([`main/${folder}/**/*.ts`], folder === 'desktop' ? [upward] : [upward, electron]);
    // The import rule does not see import(), which is how handlers are loaded.
    const selector = `ImportExpression[source.value=/${upward.regex.replaceAll('/', '\\u002F')}/]`;
    config.rules['no-restricted-syntax'] = ['error', { selector, message: upward.message }];
    return config;
  }),
);

const typesOnly = {
  // The catalogue of messages uses no Node, so the panel can word them itself. Nor does the code that patches and sorts rows,
  // that writes and places comments, reads a brief, works out deadlines, or names other tools and what Accept can ask for.
  regex: `${outsideOf(['main', 'preload'])}(?!(text/(message|language|format|hidden-characters)|ledger/(priority|format/brief)|review/(comments|comment-place|under-review)|git/landing-requests|sources/tools|workspace/queries/(waiting-agents|listed-once)|workspace/model/(row-list|stale/deadlines))$)`,
  allowTypeImports: true,
  message: 'Import types only.',
};

export default defineConfig(
  globalIgnores(['dist', 'release', 'test-results']),
  js.configs.recommended,
  { ignores: ['renderer/**'], languageOptions: { globals: globals.node } },
  { rules: { 'no-unused-vars': ['error', { ignoreRestSiblings: true }], curly: ['error', 'multi-line'] } },
  { files: ['renderer/**', 'test/e2e/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['**/*.ts', '**/*.svelte'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      'no-unused-vars': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    extends: [svelte.configs.recommended],
    languageOptions: { parserOptions: { parser: typescript.parser } },
  },
  {
    // ESLint cannot see the types that pass between components. svelte-check does.
    files: ['**/*.svelte'],
    rules: Object.fromEntries(
      ['argument', 'assignment', 'call', 'member-access', 'return'].map((use) => [
        `@typescript-eslint/no-unsafe-${use}`,
        'off',
      ]),
    ),
  },
  layerRules,
  restrict(['preload/**'], [typesOnly]),
  restrict(['renderer/**'], [electron, typesOnly, { regex: '^node:', message: 'The renderer has no Node.' }]),
);
