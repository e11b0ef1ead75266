import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // `npm run test:hosts` sets the variable, once it has installed the hosts.
    include: [process.env.HOSTS_FOLDER ? 'test/hosts/*.test.js' : 'test/!(hosts)/*.test.js'],
    setupFiles: ['test/support/empty-home.js'],
    testTimeout: 60_000,
  },
});
