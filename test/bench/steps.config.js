// The real hosts are set up by the tests' own helpers, which need Vitest around them.
export default {
  test: {
    include: ['test/bench/steps.js'],
    setupFiles: ['test/support/empty-home.js'],
    testTimeout: 900_000,
    disableConsoleIntercept: true,
  },
};
