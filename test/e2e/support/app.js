import { _electron as electron, test as base, expect } from '@playwright/test';
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installElectron } from '../../../scripts/lib/electron.js';
import { projectRoot, write } from '../../support/folders';
import { inMain } from '../../support/in-main';
import { ledgerAt } from '../../support/ledger-at';
import { moveToOwnDesktop } from './own-desktop';

export const FLAGS = process.platform === 'linux' ? ['--disable-gpu', '--ozone-platform=x11'] : [];
if (process.getuid?.() === 0) FLAGS.push('--no-sandbox');

export const hoursAgo = (hours) => ({ now: () => Date.now() - hours * 3_600_000 });

/** An owner with an empty home: their repositories, and the real app. */
export class Owner {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'ledgerbar-')));
  home = join(this.folder, '.ledgerbar-home');
  env = {
    ...process.env,
    CODEX_HOME: '',
    DSH_HOME: '',
    WORKBUDDY_CONFIG_DIR: '',
    CODEBUDDY_CONFIG_DIR: '',
    CLAUDE_CONFIG_DIR: '',
    HOME: this.folder,
    USERPROFILE: this.folder,
    LEDGERBAR_HOME: this.home,
  };
  errors = [];

  /** A listed repository with an empty ledger. */
  async repo(name, input) {
    mkdirSync(join(this.folder, name), { recursive: true });
    const ledger = this.ledger(name);
    await ledger.run('init', input);
    return ledger;
  }

  ledger(name) {
    return ledgerAt(join(this.folder, name), { home: this.home, env: this.env });
  }

  settings(values) {
    write(this.home, 'settings.json', JSON.stringify(values));
  }

  async launch(args = [], executablePath) {
    this.app = await electron.launch({
      executablePath: executablePath ?? installElectron().executable,
      args: [...(executablePath ? [] : [projectRoot]), ...FLAGS, ...args],
      env: this.env,
      colorScheme: null,
    });
    this.page = await this.app.firstWindow();
    this.page.on('pageerror', (error) => this.errors.push(error.message));
    await this.page.locator('header').waitFor();
    if (!args.includes('--hidden')) await this.shown();
    return this.page;
  }

  /** The page is drawn before a launch has added its folders and gone to one, which closes any dialog. Showing is last. */
  async shown() {
    const isVisible = () => inMain(this.app, ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible());
    await expect.poll(isVisible, { intervals: [20] }).toBe(true);
    // Any reply reaches the page after what was sent to it earlier.
    await this.call('agents', {});
  }

  /** Calls an operation the way the page does. */
  call(name, input) {
    return this.page.evaluate(async (args) => JSON.parse(await window.ledgerbar.invoke(...args)), [name, input]);
  }

  async resize(width, height) {
    await this.call('shell.resize', { width, height });
    await this.page.waitForFunction((size) => innerWidth === size[0] && innerHeight === size[1], [width, height]);
  }

  /** The folder dialog is the system's own, so its answer is given in its place. */
  async answerFolderDialog(path) {
    await inMain(
      this.app,
      ({ dialog }, chosen) => {
        dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [chosen] });
      },
      path,
    );
  }

  async clipboard(text) {
    return inMain(
      this.app,
      ({ clipboard }, given) => (given ? clipboard.writeText(given) : clipboard.readText()),
      text,
    );
  }

  /** Opens a menu or the palette with a key, and takes the first match. */
  async choose(key, typed) {
    await this.page.keyboard.press(key);
    await this.page.getByRole('combobox').last().fill(typed);
    await expect(this.page.getByRole('dialog').getByRole('option').first()).toContainText(typed);
    await this.page.keyboard.press('Enter');
  }

  row(label) {
    return this.page.locator('.list .row', { has: this.page.locator('.label', { hasText: label }) });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Decisions are ignored for a moment after an item opens. */
  async opened(title) {
    await expect(this.page.getByRole('article', { name: title })).toBeVisible();
    await expect(this.page.locator('.reply [aria-disabled=true]')).toHaveCount(0);
  }

  async quit() {
    await this.app?.close();
    this.app = undefined;
  }

  async leave() {
    await this.quit();
    // A hook that waited for the app writes its cache as it ends. Unlike rmSync, rm tries again from the top.
    await rm(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

export const test = base.extend({
  desktop: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures it must supply from this pattern
    async ({}, use) => {
      const end = process.env.TEST_DESKTOPS ? await moveToOwnDesktop() : undefined;
      await use();
      await end?.();
    },
    { scope: 'worker', auto: true },
  ],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures it must supply from this pattern
  owner: async ({}, use) => {
    const owner = new Owner();
    await use(owner);
    await owner.leave();
    expect(owner.errors).toEqual([]);
  },
});

export { expect };
