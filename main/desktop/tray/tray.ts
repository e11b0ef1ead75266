import { nativeImage, type NativeImage, Tray } from 'electron';
import { countOf, type Waits } from '../../workspace/queries/waits';
import type { Repository } from '../../workspace/model/repository';
import type { RepoSummary } from '../../workspace/model/types';
import type { Strings } from '../strings';
import { opensTrayMenu } from '../system';
import { drawIcon, type IconLook } from './draw-icon';
import { LiveMenu } from './live-menu';
import { type Command, isBroken, type MenuEntry, trayMenu } from './menu';

const isMac = process.platform === 'darwin';
const isLinux = process.platform === 'linux';

function iconImage(look: IconLook): NativeImage {
  const image = nativeImage.createEmpty();
  // Linux hosts are sent one picture and scale it themselves, most often to 22 or 24 pixels or twice that.
  const sizes = isLinux ? [[1, 44] as const] : [1, 1.5, 2].map((scale) => [scale, 16 * scale] as const);
  for (const [scaleFactor, size] of sizes) {
    const buffer = drawIcon(isMac ? { ...look, count: 0 } : look, size, isMac);
    image.addRepresentation({
      scaleFactor,
      buffer: nativeImage.createFromBitmap(buffer, { width: size, height: size }).toPNG(),
    });
  }
  image.setTemplateImage(isMac);
  return image;
}

function markOf(waiting: number, broken: number, stale: number): IconLook['mark'] {
  if (waiting > 0) return 'waiting';
  if (broken > 0) return 'broken';
  return stale > 0 ? 'stale' : 'none';
}

function statusOf(
  count: number,
  waiting: number,
  repos: RepoSummary[],
  text: Strings,
): { look: IconLook; tooltip: string } {
  const broken = repos.filter(isBroken).length;
  const stale = repos.filter((repo) => repo.stale.length > 0).length;
  const parts = [
    waiting > 0 && text.waitingCount(waiting),
    count > 0 ? text.toReview(count) : text.nothingWaiting,
    stale > 0 && text.staleLedgers(stale),
    broken > 0 && text.brokenLedgers(broken),
  ];
  const mark = markOf(waiting, broken, stale);
  return { look: { count, mark }, tooltip: `Ledgerbar: ${parts.filter(Boolean).join(', ')}` };
}

/** The icon, its tooltip and its menu. Each is sent to the desktop only when it has changed. */
export class StatusTray {
  #tray: Tray | undefined;
  readonly #menu = new LiveMenu((command) => this.#run(command));
  readonly #sent = new Map<string, string>();
  /** What was clicked while the rest of the app was still loading. */
  readonly #early: Command[] = [];
  #run = (command: Command): void => void this.#early.push(command);

  onCommand(run: (command: Command) => void): void {
    this.#run = run;
    for (const command of this.#early.splice(0)) run(command);
  }

  #isNew(part: string, value: unknown): boolean {
    const [before, now] = [this.#sent.get(part), JSON.stringify(value)];
    this.#sent.set(part, now);
    return before !== now;
  }

  #create(image: NativeImage): Tray {
    const tray = new Tray(image);
    // On macOS an attached menu would take the left click too.
    const showMenu = () => tray.popUpContextMenu(this.#menu.menu);
    tray.on('right-click', showMenu);
    tray.on('click', (click) => {
      if (opensTrayMenu(process.platform, click)) showMenu();
      else this.#run({ run: 'toggle' });
    });
    // Otherwise the second of two quick clicks is dropped.
    if (isMac) tray.setIgnoreDoubleClickEvents(true);
    return tray;
  }

  update(repositories: Repository[], waits: Waits, text: Strings, now: number): void {
    const repos = repositories.map((repository) => repository.summary());
    const count = repos.reduce((sum, repo) => sum + repo.counts.review, 0);
    this.#show(statusOf(count, countOf(waits), repos, text), trayMenu(repositories, waits, text, now));
  }

  /** Before the repositories have been read. */
  start(count: number, text: Strings): void {
    this.#show(statusOf(count, 0, [], text), trayMenu([], { agents: [], tasks: [] }, text, 0));
  }

  #show({ look, tooltip }: ReturnType<typeof statusOf>, entries: MenuEntry[]): void {
    if (this.#isNew('icon', look)) {
      if (this.#tray) this.#tray.setImage(iconImage(look));
      else this.#tray = this.#create(iconImage(look));
      if (isMac) this.#tray.setTitle(look.count > 0 ? String(look.count) : '', { fontType: 'monospacedDigit' });
    }
    if (this.#isNew('tooltip', tooltip)) this.#tray?.setToolTip(tooltip);
    if (!this.#isNew('menu', entries)) return;
    const menu = this.#menu.update(entries);
    // Linux shows a change only when it is given the menu again.
    if (isLinux) this.#tray?.setContextMenu(menu);
  }

  stop(): void {
    this.#tray?.destroy();
  }
}
