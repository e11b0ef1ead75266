import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    exclude: ['test/hosts/**'],
    setupFiles: ['test/support/empty-home.js'],
    testTimeout: 60_000,
  },
});
