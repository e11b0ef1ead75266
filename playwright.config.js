import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/e2e',
  // A test needs a screen, a tray and a notification daemon to itself. With TEST_DESKTOPS, each worker starts its own.
  workers: Number(process.env.TEST_DESKTOPS ?? 1),
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 15_000 },
  // Several desktops share each core. A test that passes only the second time is reported as flaky.
  retries: process.env.TEST_DESKTOPS ? 1 : 0,
  forbidOnly: true,
  reporter: 'list',
});
