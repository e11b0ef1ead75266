import { app, BrowserWindow, nativeTheme, screen } from 'electron';
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { PanelEvents } from './contract';
import { forbidNavigation, PAGE_URL } from './page';
import { firstBounds, grownBounds, keepInside, LEAST_SIZE, type Rect } from './placement';
import type { JsonStore } from './json-store';
import { type Windowing, windowingOf, windowTypeOf } from './system';

/** A drag reports every pixel. */
const SAVE_AFTER_MS = 300;
const BLUR_BEFORE_CLICK_MS = 250;
/** Electron can report the focus before the compositor has been given the window's first picture. */
const FIXED_SIZE_MS = 1000;
const LONGEST_RELOAD_MS = 30_000;

const rectSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

export const windowing = (): Windowing =>
  windowingOf(process.platform, app.commandLine.getSwitchValue('ozone-platform'), process.env);

/** A native Wayland window can neither place itself nor stay on top. */
const isNativeWayland = () => windowing() === 'wayland';

interface PanelListener {
  focus: () => void;
  blur: () => void;
  shown: (isShown: boolean) => void;
  failed: (error: unknown) => void;
}

/** The floating panel. Closing it only hides it. */
export class PanelWindow {
  readonly window: BrowserWindow;
  /** Where the owner last put it, which may be on a monitor that is not there now. */
  #wanted: Rect | undefined;
  #placed: Rect;
  #saveTimer: NodeJS.Timeout | undefined;
  #fixedSizeTimer: NodeJS.Timeout | undefined;
  #isPinned = true;
  /** Its size for a review is never saved, so the owner's own comes back however the review ends. */
  #isGrown = false;
  #crashes = 0;
  #blurredAt = 0;
  #painting: Promise<void> | undefined;

  constructor(
    private readonly store: JsonStore,
    private readonly on: PanelListener,
  ) {
    this.#wanted = rectSchema.safeParse(store.read().bounds).data;
    this.#placed = this.#fitted();
    const type = windowTypeOf(process.platform, windowing());
    this.window = new BrowserWindow({
      ...this.#placed,
      minWidth: LEAST_SIZE.width,
      minHeight: LEAST_SIZE.height,
      title: 'Ledgerbar',
      show: false,
      frame: false,
      skipTaskbar: true,
      maximizable: false,
      fullscreenable: false,
      acceptFirstMouse: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff',
      ...(type && { type }),
      webPreferences: {
        preload: join(app.getAppPath(), 'dist', 'preload', 'bridge.cjs'),
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
      },
    });
    const { window } = this;
    if (process.platform === 'darwin') {
      window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    }
    forbidNavigation(window.webContents);
    window.on('close', (event) => {
      event.preventDefault();
      this.hide();
    });
    window.webContents.on('render-process-gone', (_event, { reason }) => this.#recover(reason));
    // A page that is loaded again has no review open.
    window.webContents.on('did-navigate', () => this.grow(false));
    if (isNativeWayland()) window.on('focus', this.#freeSizeSoon);
    window.on('focus', on.focus).on('blur', on.blur);
    window.on('show', () => on.shown(true)).on('restore', () => on.shown(true));
    window.on('hide', () => on.shown(false)).on('minimize', () => on.shown(false));
    window.on('blur', () => (this.#blurredAt = Date.now()));
    window.on('move', this.#saveSoon).on('resize', this.#saveSoon);
    screen.on('display-removed', this.#place).on('display-metrics-changed', this.#place);
    this.#painting = window
      .loadURL(PAGE_URL)
      .catch(on.failed)
      .finally(() => (this.#painting = undefined));
  }

  /** A page that keeps crashing is loaded again ever more slowly. */
  #recover(reason: string): void {
    this.on.failed(new Error(`The panel's process ended: ${reason}.`));
    const reload = () => {
      if (!this.window.isDestroyed()) this.window.loadURL(PAGE_URL).catch(this.on.failed);
    };
    setTimeout(reload, Math.min(LONGEST_RELOAD_MS, 50 * 4 ** this.#crashes++));
  }

  #fitted(): Rect {
    if (this.#wanted) return keepInside(this.#wanted, screen.getDisplayMatching(this.#wanted).workArea);
    const { bounds, workArea } = screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
    return firstBounds(bounds, workArea);
  }

  readonly #place = (): void => {
    const own = this.#fitted();
    this.window.setBounds(this.#isGrown ? grownBounds(own, screen.getDisplayMatching(own).workArea) : own);
    this.#placed = this.window.getBounds();
  };

  readonly #saveSoon = (): void => {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => this.#save(), SAVE_AFTER_MS);
  };

  /** Only what the owner changed is saved: bounds that are read and set again can grow each time. */
  #save(): void {
    clearTimeout(this.#saveTimer);
    if (this.#isGrown) return;
    const bounds = this.window.getBounds();
    const differ = (...keys: (keyof Rect)[]) => keys.some((key) => Math.abs(bounds[key] - this.#placed[key]) > 2);
    const wasMoved = differ('x', 'y') && !isNativeWayland();
    const wasResized = differ('width', 'height');
    if (!this.window.isVisible() || (!wasMoved && !wasResized)) return;
    const { x, y } = isNativeWayland() ? this.#fitted() : bounds;
    const { width, height } = wasResized ? bounds : this.#fitted();
    this.#wanted = { x, y, width, height };
    this.#placed = bounds;
    this.store.write({ bounds: this.#wanted }).catch(this.on.failed);
  }

  async show(): Promise<void> {
    // Electron runs no promise callbacks after a global shortcut until something else wakes it, so a needless
    // `await` here would delay the panel by up to half a second.
    if (this.#painting) await this.#painting;
    if (this.window.isDestroyed()) return;
    this.#save();
    if (this.window.isMinimized()) this.window.restore();
    if (windowing() !== 'other' && !this.window.isFocused()) this.#prepareForWayland();
    this.#place();
    // The page catches up before its first frame.
    this.on.shown(true);
    this.window.show();
    // Some window managers forget this while a window is hidden.
    this.pin(this.#isPinned);
    this.window.focus();
  }

  /**
   * On Wayland a window cannot raise itself, but one that appears anew is put in front. A tiling compositor leaves a
   * native one floating only if its size is fixed at that moment.
   */
  #prepareForWayland(): void {
    this.window.hide();
    clearTimeout(this.#fixedSizeTimer);
    if (isNativeWayland()) this.window.setResizable(false);
  }

  readonly #freeSizeSoon = (): void => {
    clearTimeout(this.#fixedSizeTimer);
    this.#fixedSizeTimer = setTimeout(() => this.window.setResizable(true), FIXED_SIZE_MS);
  };

  hide(): void {
    this.#save();
    this.window.hide();
  }

  /** An unpinned panel may be covered, and is then brought forward rather than hidden. */
  async toggle(): Promise<void> {
    // A click on the tray takes the focus away just before it arrives.
    const hadFocus = this.window.isFocused() || Date.now() - this.#blurredAt < BLUR_BEFORE_CLICK_MS;
    const isInView = this.window.isVisible() && ((this.#isPinned && !isNativeWayland()) || hadFocus);
    if (isInView) this.hide();
    else await this.show();
  }

  pin(isPinned: boolean): void {
    this.#isPinned = isPinned;
    this.window.setAlwaysOnTop(isPinned, 'floating');
  }

  resize(width: number, height: number): void {
    const size = {
      width: Math.max(LEAST_SIZE.width, Math.round(width)),
      height: Math.max(LEAST_SIZE.height, Math.round(height)),
    };
    // Showing the panel places it as wanted, which would undo a size that was set before it first appeared.
    if (!this.#isGrown) this.#wanted = { ...(this.#wanted ?? this.#placed), ...size };
    this.window.setSize(size.width, size.height);
  }

  grow(isGrown: boolean): void {
    if (isGrown === this.#isGrown) return;
    this.#save();
    // A panel that was never moved is placed by where the pointer is, which may be another monitor by then.
    this.#wanted ??= this.#placed;
    this.#isGrown = isGrown;
    this.#place();
  }

  send<Name extends keyof PanelEvents>(name: Name, payload: PanelEvents[Name]): void {
    if (!this.window.isDestroyed()) this.window.webContents.send('ledgerbar:event', name, JSON.stringify(payload));
  }

  stop(): void {
    clearTimeout(this.#fixedSizeTimer);
    this.#save();
    screen.off('display-removed', this.#place).off('display-metrics-changed', this.#place);
    this.window.destroy();
  }
}
