import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // `npm run test:hosts` sets the variable, once it has installed the hosts.
    include: [process.env.HOSTS_FOLDER ? 'test/hosts/*.test.js' : 'test/!(hosts)/*.test.js'],
    setupFiles: ['test/support/empty-home.js'],
    // The tests often wait for the disk or for another process, which leaves room for one more.
    maxWorkers: process.env.HOSTS_FOLDER ? undefined : availableParallelism() + 1,
    testTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
